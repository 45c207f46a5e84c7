; RUN: %opt -passes=reedcc-fold-approximations -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: nvcc gives the exact results for constants.
define void @constants(ptr %p) {
; CHECK-LABEL: define {{.*}}@constants(
; CHECK-NEXT: store float 8.0
; CHECK-NEXT: store float 3.0
; CHECK-NEXT: store float 1.0
  %power = call float @llvm.nvvm.ex2.approx.f32(float 3.0)
  store float %power, ptr %p
  %logarithm = call float @llvm.nvvm.lg2.approx.f(float 8.0)
  store float %logarithm, ptr %p
  %cosine = call float @llvm.nvvm.cos.approx.f(float 0.0)
  store float %cosine, ptr %p
  ret void
}

; Negative: the argument varies, the instruction flushes, or the result is no normal number.
define void @left_to_the_gpu(float %x) {
; CHECK-LABEL: define {{.*}}@left_to_the_gpu(
; CHECK: call float @llvm.nvvm.sin.approx.f(float %x)
; CHECK: call float @llvm.nvvm.lg2.approx.ftz.f(float 8.000000e+00)
; CHECK: call float @llvm.nvvm.lg2.approx.f(float 0.000000e+00)
  call float @llvm.nvvm.sin.approx.f(float %x)
  call float @llvm.nvvm.lg2.approx.ftz.f(float 8.000000e+00)
  call float @llvm.nvvm.lg2.approx.f(float 0.000000e+00)
  ret void
}
