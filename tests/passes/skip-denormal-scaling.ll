; RUN: %opt -passes=reedcc-skip-denormal-scaling -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a square and a normal constant add up to no denormal.
define float @softened(float %x) {
; CHECK-LABEL: define {{.*}}@softened(
; CHECK: @llvm.nvvm.rsqrt.approx.ftz.f(float %sum)
  %square = fmul float %x, %x
  %sum = fadd float %square, 0.5
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}

; Positive: the same, fused.
define float @fused(float %x) {
; CHECK-LABEL: define {{.*}}@fused(
; CHECK: @llvm.nvvm.rsqrt.approx.ftz.f(float %sum)
  %sum = call float @llvm.fma.f32(float %x, float %x, float 0.5)
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}

; Negative: squares alone may be tiny.
define float @squares(float %x) {
; CHECK-LABEL: define {{.*}}@squares(
; CHECK-NOT: ftz
; CHECK: ret float
  %square = fmul float %x, %x
  %sum = fadd float %square, %square
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}

; Negative: a product of two numbers may be negative.
define float @product(float %x, float %y) {
; CHECK-LABEL: define {{.*}}@product(
; CHECK-NOT: ftz
; CHECK: ret float
  %product = fmul float %x, %y
  %sum = fadd float %product, 0.5
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}

; Negative: the constant is negative.
define float @negative(float %x) {
; CHECK-LABEL: define {{.*}}@negative(
; CHECK-NOT: ftz
; CHECK: ret float
  %sum = call float @llvm.fma.f32(float %x, float %x, float -0.5)
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}

; Negative: the constant is denormal.
define float @denormal(float %x) {
; CHECK-LABEL: define {{.*}}@denormal(
; CHECK-NOT: ftz
; CHECK: ret float
  %sum = call float @llvm.fma.f32(float %x, float %x, float 0x36A0000000000000)
  %root = call float @llvm.nvvm.rsqrt.approx.f(float %sum)
  ret float %root
}
