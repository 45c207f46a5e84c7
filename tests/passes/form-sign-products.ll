; RUN: %opt -passes=reedcc-form-sign-products -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: two sums choose by one flag, the second the other way round.
define float @butterfly(i1 %c, float %x, float %y) {
; CHECK-LABEL: define {{.*}}@butterfly(
; CHECK: [[SIGN:%.*]] = select i1 %c, float -1.000000e+00, float 1.000000e+00
; CHECK: [[FIRST:%.*]] = call float @llvm.fma.f32(float [[SIGN]], float %x, float %y)
; CHECK: [[OTHER:%.*]] = select i1 %c, float 1.000000e+00, float -1.000000e+00
; CHECK: call float @llvm.fma.f32(float [[OTHER]], float %x, float [[FIRST]])
  %negated = fneg float %x
  %signed = select i1 %c, float %negated, float %x
  %first = fadd float %signed, %y
  %opposite = select i1 %c, float %x, float %negated
  %second = fadd float %first, %opposite
  ret float %second
}

; Negative: one sum saves nothing.
define float @alone(i1 %c, float %x, float %y) {
; CHECK-LABEL: define {{.*}}@alone(
; CHECK-NOT: fma
; CHECK: ret
  %negated = fneg float %x
  %signed = select i1 %c, float %negated, float %x
  %first = fadd float %signed, %y
  ret float %first
}

; Negative: a NaN's sign would show.
define double @doubles(i1 %c, double %x, double %y) {
; CHECK-LABEL: define {{.*}}@doubles(
; CHECK-NOT: fma
; CHECK: ret
  %negated = fneg double %x
  %signed = select i1 %c, double %negated, double %x
  %first = fadd double %signed, %y
  %opposite = select i1 %c, double %x, double %negated
  %second = fadd double %first, %opposite
  ret double %second
}

; Negative: the first sum may fuse its other term.
define float @fused(i1 %c, float %x, float %y) {
; CHECK-LABEL: define {{.*}}@fused(
; CHECK-NOT: fma
; CHECK: ret
  %negated = fneg float %x
  %product = fmul float %y, %y
  %signed = select i1 %c, float %negated, float %x
  %first = fadd float %signed, %product
  %opposite = select i1 %c, float %x, float %negated
  %second = fadd float %first, %opposite
  ret float %second
}
