; RUN: %opt -passes=reedcc-mark-device-code -S %s | FileCheck %s
; RUN: sed '/^!reedcc.device-function-ends/d' %s | %opt -passes=reedcc-mark-device-code -S | FileCheck %s --check-prefix=PLAIN

target triple = "x86_64-unknown-linux-gnu"

; Positive: a stub gets the companion by which cuda-gdb knows it, and the linker keeps that.
; CHECK: @llvm.used = {{.*}}@__device_stub__Z1kv, ptr @__reedcc_device_lines]
; CHECK: define internal void @__device_stub__Z1kv()
define void @_Z1kv() "reedcc-kernel"="k" {
  ret void
}

; Negative: a kernel of another file, and a host function, get none.
; CHECK-NOT: @__device_stub_
declare void @_Z5otherv() "reedcc-kernel"="other"

define void @host() {
  ret void
}

; Positive: the last line of a device function has an instruction.
; CHECK: define internal void @__reedcc_device_lines()
; CHECK-NEXT: call void @llvm.debugtrap(), !dbg [[END:![0-9]+]]
; CHECK: [[END]] = !DILocation(line: 12,

; Negative: without -G, the front end lists no functions and nothing is added.
; PLAIN-NOT: define internal

!reedcc.device-function-ends = !{!0}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!0 = !{!"a.cu", i32 12}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.cu", directory: "/")
!3 = !{i32 2, !"Debug Info Version", i32 3}
