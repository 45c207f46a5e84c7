; RUN: %opt -passes=reedcc-fold-constant-math -S %s | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: %opt -passes=reedcc-fold-constant-math -S %s -reedcc-fast-intrinsics | FileCheck %s --check-prefixes=CHECK,FAST

target triple = "nvptx64-nvidia-cuda"

declare float @__nv_expf(float)
declare double @__nv_pow(double, double)
declare float @__nv_erff(float)
declare float @_ZSt3expf(float)

; Positive: nvcc works this out in double, and rounds it.
define float @one_argument() {
; CHECK-LABEL: define {{.*}}@one_argument(
; CHECK: ret float 0x4005BF0A80000000
  %e = call float @__nv_expf(float 1.0)
  ret float %e
}

; Positive: both arguments are constants.
define double @two_arguments() {
; CHECK-LABEL: define {{.*}}@two_arguments(
; CHECK: ret double 8.0
  %power = call double @__nv_pow(double 2.0, double 3.0)
  ret double %power
}

; Positive: so is that of std::exp, which nvcc leaves alone under fast math.
define float @overload() {
; EXACT: ret float 0x4005BF0A80000000
; FAST: call float @_ZSt3expf(
  %e = call float @_ZSt3expf(float 1.0)
  ret float %e
}

; Negative: an argument varies, a result is infinite or subnormal, or nvcc does not fold the
; function.
define void @left_to_the_gpu(double %x) {
; CHECK-LABEL: define {{.*}}@left_to_the_gpu(
; CHECK: call double @__nv_pow(double %x, double 3.000000e+00)
; CHECK: call float @__nv_expf(float 1.000000e+02)
; CHECK: call float @__nv_expf(float -1.000000e+02)
; CHECK: call float @__nv_erff(float 1.000000e+00)
  call double @__nv_pow(double %x, double 3.000000e+00)
  call float @__nv_expf(float 1.000000e+02)
  call float @__nv_expf(float -1.000000e+02)
  call float @__nv_erff(float 1.000000e+00)
  ret void
}

; Negative: nothing is folded under -G.
define void @debug() noinline optnone {
; CHECK-LABEL: define {{.*}}@debug(
; CHECK: call float @__nv_expf(float 1.000000e+00)
  call float @__nv_expf(float 1.000000e+00)
  ret void
}
