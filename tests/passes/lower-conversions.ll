; RUN: %opt -passes=reedcc-lower-conversions -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: each pair of types has its cvt.
define void @native(float %x, double %y) {
; CHECK-LABEL: define {{.*}}@native(
; CHECK-NEXT: @llvm.nvvm.f2i.rz(float %x)
; CHECK-NEXT: @llvm.nvvm.f2ui.rz(float %x)
; CHECK-NEXT: @llvm.nvvm.f2ll.rz(float %x)
; CHECK-NEXT: @llvm.nvvm.f2ull.rz(float %x)
; CHECK-NEXT: @llvm.nvvm.d2i.rz(double %y)
; CHECK-NEXT: @llvm.nvvm.d2ull.rz(double %y)
  call i32 @llvm.fptosi.sat.i32.f32(float %x)
  call i32 @llvm.fptoui.sat.i32.f32(float %x)
  call i64 @llvm.fptosi.sat.i64.f32(float %x)
  call i64 @llvm.fptoui.sat.i64.f32(float %x)
  call i32 @llvm.fptosi.sat.i32.f64(double %y)
  call i64 @llvm.fptoui.sat.i64.f64(double %y)
  ret void
}

; Negative: those intrinsics have no such types.
define void @others(float %x, half %h) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: call i128 @llvm.fptosi.sat.i128.f32(float %x)
; CHECK: call i32 @llvm.fptosi.sat.i32.f16(half %h)
  call i128 @llvm.fptosi.sat.i128.f32(float %x)
  call i32 @llvm.fptosi.sat.i32.f16(half %h)
  ret void
}
