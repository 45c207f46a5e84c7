; RUN: %opt -passes=reedcc-lower-divisions -S %s -reedcc-division=full | FileCheck %s -DFORM=full -DSUFFIX=
; RUN: %opt -passes=reedcc-lower-divisions -S %s -reedcc-division=approximate | FileCheck %s -DFORM=approx -DSUFFIX=.f

target triple = "nvptx64-nvidia-cuda"

; Positive: each marked division gets nvcc's instruction.
define void @marked(float %a, float %b) {
; CHECK-LABEL: define {{.*}}@marked(
; CHECK: @llvm.nvvm.div.[[FORM]][[SUFFIX]](float %a, float %b)
; CHECK: asm "rcp.approx.f32 $0, $1;", "=f,f"(float %b)
; CHECK: @llvm.nvvm.rsqrt.approx.f(float %a)
  %quotient = fdiv afn float %a, %b
  %reciprocal = fdiv afn float 1.0, %b
  %root = call float @llvm.nvvm.sqrt.approx.f(float %a)
  %inverse = fdiv afn float 1.0, %root
  ret void
}

; Positive: under -ftz those flush.
define void @flushing(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
; CHECK-LABEL: define {{.*}}@flushing(
; CHECK: @llvm.nvvm.div.[[FORM]].ftz[[SUFFIX]](float %a, float %b)
; CHECK: @llvm.nvvm.rcp.approx.ftz.f(float %b)
  %quotient = fdiv afn float %a, %b
  %reciprocal = fdiv afn float 1.0, %b
  ret void
}

; Negative: the optimiser made the first out of a division of doubles, and the second still is one.
define void @exact(float %a, double %b) {
; CHECK-LABEL: define {{.*}}@exact(
; CHECK: %narrowed = fdiv float %a, %a
; CHECK: %wide = fdiv afn double %b, %b
  %narrowed = fdiv float %a, %a
  %wide = fdiv afn double %b, %b
  ret void
}
