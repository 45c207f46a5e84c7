; RUN: %opt -passes=reedcc-debuggable-frames -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: an extern __shared__ array is described as defined.
; CHECK: @scratch = external addrspace(3) global [0 x float], !dbg [[SCRATCH:![0-9]+]]
@scratch = external addrspace(3) global [0 x float], !dbg !8

; Positive: only the unoptimised function is kept from being realigned.
; CHECK: @reedcc.debugged = appending constant [1 x ptr] [ptr @unoptimised], section "llvm.metadata"

; Positive: a class parameter is copied into the frame, and read from there.
; CHECK-LABEL: @unoptimised(
; CHECK-NEXT: [[COPY:%.+]] = alloca [2 x i32], align 4
; CHECK-COUNT-2: store i32
; CHECK: %first = load i32, ptr [[COPY]]
define internal i32 @unoptimised(ptr byval([2 x i32]) align 4 %pair) noinline optnone !dbg !3 {
  %first = load i32, ptr %pair
  ret i32 %first
}

; Negative: optimised code, as under -lineinfo, is left alone.
; CHECK-LABEL: @optimised(
; CHECK-NEXT: %first = load i32, ptr %pair
define internal i32 @optimised(ptr byval([2 x i32]) align 4 %pair) !dbg !4 {
  %first = load i32, ptr %pair
  ret i32 %first
}

; Negative: cuda-gdb reads a kernel's parameters where they are.
; CHECK-LABEL: @kernel(
; CHECK-NEXT: call i32 @unoptimised(ptr byval([2 x i32]) %pair)
define ptx_kernel void @kernel(ptr byval([2 x i32]) align 4 %pair) noinline optnone !dbg !5 {
  call i32 @unoptimised(ptr byval([2 x i32]) %pair), !dbg !7
  call i32 @optimised(ptr byval([2 x i32]) %pair), !dbg !7
  ret void
}

; CHECK: [[SCRATCH]] = !DIGlobalVariableExpression(var: [[VARIABLE:![0-9]+]],
; CHECK: [[VARIABLE]] = distinct !DIGlobalVariable(name: "scratch", {{.*}}isDefinition: true)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "a.cu", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "unoptimised", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "optimised", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "kernel", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DISubroutineType(types: !{})
!7 = !DILocation(line: 1, scope: !5)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "scratch", scope: !0, file: !1, type: !10, isLocal: false, isDefinition: false)
!10 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
