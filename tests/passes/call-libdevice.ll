; RUN: (echo 'define float @__nv_sinf(float %x) { ret float 1.0 }'; echo 'define float @__nv_fast_sinf(float %x) { ret float 2.0 }') | %opt -o %t
; RUN: sed s,LIBDEVICE,%t, %s | %opt -passes=reedcc-call-libdevice -S | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: sed s,LIBDEVICE,%t, %s | %opt -passes=reedcc-call-libdevice -S -reedcc-fast-intrinsics | FileCheck %s --check-prefixes=CHECK,FAST

target triple = "nvptx64-nvidia-cuda"

declare double @cbrt(double)
declare double @scalbln(double, i64)
declare double @unknown(double)

; Positive: the GPU has no C library. Fast math takes the fast form of some functions, but that of
; tanhf only where the front end says so.
define void @math(float %x, double %y, i64 %n) {
; CHECK-LABEL: define {{.*}}@math(
; EXACT: call float @__nv_sinf(float %x)
; FAST: call float @__nv_fast_sinf(float %x)
; CHECK: call float @__nv_tanhf(float %x)
; CHECK: call double @__nv_cbrt(double %y)
; CHECK: call float @__nv_fmodf(float %x, float %x)
  call float @llvm.sin.f32(float %x)
  call float @llvm.tanh.f32(float %x)
  call double @cbrt(double %y)
  frem float %x, %x
  ret void
}

; Positive: these differ in their signatures.
define void @adapted(double %y, i64 %n) {
; CHECK-LABEL: define {{.*}}@adapted(
; CHECK: call double @__nv_frexp(double %y, ptr
; CHECK: [[LONG:%.*]] = call i64 @__nv_llround(double %y)
; CHECK-NEXT: trunc i64 [[LONG]] to i32
; CHECK: @llvm.smin.i64(i64 %n, i64 2147483647)
; CHECK: call double @__nv_scalbn(double %y, i32
  call { double, i32 } @llvm.frexp.f64.i32(double %y)
  call i32 @llvm.lround.i32.f64(double %y)
  call double @scalbln(double %y, i64 %n)
  ret void
}

; Positive: abs is documented to wrap round.
define i32 @__nv_abs(i32 %x) {
; CHECK-LABEL: define {{.*}}@__nv_abs(
; CHECK: %negated = sub i32 0, %x
  %negated = sub nsw i32 0, %x
  ret i32 %negated
}

; Negative: the program has its own cos, libdevice lacks the second function, and the GPU has an
; instruction for the third.
define double @cos(double %y) {
; CHECK-LABEL: define {{.*}}@cos(
; CHECK-NOT: @__nv_
; CHECK: ret double
  call double @cos(double %y)
  call double @unknown(double %y)
  call double @llvm.fabs.f64(double %y)
  ret double %y
}

; Negative: libdevice must not come to call itself.
define float @__nv_sqrtf(float %x) {
; CHECK-LABEL: define {{.*}}@__nv_sqrtf(
; CHECK: %root = call float @llvm.sqrt.f32(float %x)
  %root = call float @llvm.sqrt.f32(float %x)
  ret float %root
}

; Positive: the body is linked, and private to the file.
; EXACT: define internal float @__nv_sinf(
; FAST: define internal float @__nv_fast_sinf(
!reedcc.unit = !{!0}
!0 = !{!"libdevice", !"LIBDEVICE"}
