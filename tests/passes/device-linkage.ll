; RUN: %opt -passes=reedcc-device-linkage -S %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: sed 's/!"whole"/!"relocatable"/' %s | %opt -passes=reedcc-device-linkage -S | FileCheck %s --check-prefixes=OPEN,JOINED
; RUN: %opt -passes=reedcc-device-linkage -S %s -reedcc-keep-device-functions | FileCheck %s --check-prefix=OPEN

target triple = "nvptx64-nvidia-cuda"

; Positive: the host can reach an explicit instantiation, and cannot write a const variable.
; CHECK: @instantiated = {{(dso_local )?}}addrspace(1) externally_initialized global i32 0
; CHECK: @table = addrspace(4) constant i32 1
@instantiated = internal addrspace(1) global i32 0 "reedcc-instantiated"
@table = addrspace(4) externally_initialized constant i32 1 "reedcc-const"

; Positive: programs read dynamic shared memory as wider types.
; CHECK: @dynamic = external addrspace(3) global [0 x i8], align 16
@dynamic = external addrspace(3) global [0 x i8], align 1

; Negative: the host may write the first, has no address for the second, and another file lays out
; the third.
; CHECK: @written = addrspace(4) externally_initialized constant i32 1
@written = addrspace(4) externally_initialized constant i32 1
; CHECK: @shared = internal addrspace(3) global
@shared = internal addrspace(3) global i32 undef "reedcc-instantiated"
; CHECK: @sized = external addrspace(3) global [4 x i8], align 1{{$}}
@sized = external addrspace(3) global [4 x i8], align 1

; Positive: another file's kernel is declared as one, and a pure virtual function traps.
; CHECK: declare ptx_kernel void @foreign()
; CHECK: define internal void @__cxa_pure_virtual()
; CHECK-NEXT: call void @llvm.trap()
declare void @foreign() "reedcc-kernel"="foreign"
declare void @__cxa_pure_virtual()

; Positive: no other file can name a device function, except under -rdc or --keep-device-functions.
; WHOLE: define internal void @helper()
; OPEN: define void @helper()
define void @helper() {
  ret void
}

; Negative: the host launches a kernel by name.
; CHECK: define ptx_kernel void @kernel()
define ptx_kernel void @kernel() {
  ret void
}

; Positive: under -rdc, what clang emitted before it renamed a static variable follows the new name.
@count = internal addrspace(1) global i32 0
@count__static__1f = addrspace(1) global i32 0

define ptx_kernel void @early_use() {
; JOINED: store i32 1, ptr addrspace(1) @count__static__1f,
; WHOLE: store i32 1, ptr addrspace(1) @count,
  store i32 1, ptr addrspace(1) @count
  ret void
}

!reedcc.unit = !{!0}
!0 = !{!"whole"}
