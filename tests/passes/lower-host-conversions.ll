; RUN: %opt -passes=reedcc-lower-host-conversions -S %s | FileCheck %s
; RUN: %opt -passes=reedcc-lower-host-conversions -S %s -mtriple=nvptx64-nvidia-cuda | FileCheck %s --check-prefix=DEVICE

target triple = "x86_64-unknown-linux-gnu"

; Positive: GCC leaves a number that it does not know to the processor.
define void @variable(float %x) {
; CHECK-LABEL: define {{.*}}@variable(
; CHECK: fptosi float %x to i32
; CHECK: fptoui float %x to i64
  call i32 @llvm.fptosi.sat.i32.f32(float %x)
  call i64 @llvm.fptoui.sat.i64.f32(float %x)
  ret void
}

; Negative: a constant that is too large would become poison.
define void @constant() {
; CHECK-LABEL: define {{.*}}@constant(
; CHECK: call i32 @llvm.fptosi.sat.i32.f64(double 1.000000e+30)
  call i32 @llvm.fptosi.sat.i32.f64(double 1.000000e+30)
  ret void
}

; Negative: the GPU's instruction saturates.
; DEVICE: call i32 @llvm.fptosi.sat.i32.f32(float %x)
