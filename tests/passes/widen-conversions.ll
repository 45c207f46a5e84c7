; RUN: %opt -passes=reedcc-widen-conversions -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a narrow type takes the low bits of a 32-bit conversion.
define void @narrow(float %x, double %y) {
; CHECK-LABEL: define {{.*}}@narrow(
; CHECK: [[INT:%.*]] = call i32 @llvm.fptosi.sat.i32.f32(float %x)
; CHECK-NEXT: trunc i32 [[INT]] to i8
; CHECK-NEXT: [[UNSIGNED:%.*]] = call i32 @llvm.fptoui.sat.i32.f64(double %y)
; CHECK-NEXT: trunc i32 [[UNSIGNED]] to i16
  call i8 @llvm.fptosi.sat.i8.f32(float %x)
  call i16 @llvm.fptoui.sat.i16.f64(double %y)
  ret void
}

; Negative: these saturate at their own width.
define void @wide(float %x) {
; CHECK-LABEL: define {{.*}}@wide(
; CHECK: call i32 @llvm.fptosi.sat.i32.f32(float %x)
; CHECK: call i64 @llvm.fptoui.sat.i64.f32(float %x)
; CHECK-NOT: trunc
; CHECK: ret void
  call i32 @llvm.fptosi.sat.i32.f32(float %x)
  call i64 @llvm.fptoui.sat.i64.f32(float %x)
  ret void
}
