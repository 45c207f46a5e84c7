; RUN: %opt -passes=reedcc-form-half-pairs -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the low half comes first in the move.
define i32 @pair(float %x, float %y) {
; CHECK-LABEL: define {{.*}}@pair(
; CHECK: [[PAIR:%.*]] = call i32 asm "mov.b32 $0, {$1, $2};", "=r,h,h"(i16 %low, i16 %high)
; CHECK-NEXT: ret i32 [[PAIR]]
  %low = call i16 asm "cvt.rn.f16.f32 $0, $1;", "=h,f"(float %x)
  %high = call i16 asm "cvt.rn.f16.f32 $0, $1;", "=h,f"(float %y)
  %wide.low = zext i16 %low to i32
  %wide.high = zext i16 %high to i32
  %shifted = shl i32 %wide.high, 16
  %word = or i32 %wide.low, %shifted
  ret i32 %word
}

; Positive: one half fills both places.
define i32 @twice(float %x) {
; CHECK-LABEL: define {{.*}}@twice(
; CHECK: "=r,h,h"(i16 %half, i16 %half)
  %half = call i16 asm "cvt.rn.f16.f32 $0, $1;", "=h,f"(float %x)
  %wide = zext i16 %half to i32
  %word = mul i32 %wide, 65537
  ret i32 %word
}

; Negative: the halves overlap, or are plain integers.
define i32 @others(float %x, i16 %number) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK-NOT: mov.b32
  %half = call i16 asm "cvt.rn.f16.f32 $0, $1;", "=h,f"(float %x)
  %wide = zext i16 %half to i32
  %shifted = shl i32 %wide, 15
  %overlapping = or i32 %wide, %shifted
  %wide.number = zext i16 %number to i32
  %integers = mul i32 %wide.number, 65537
  %sum = add i32 %overlapping, %integers
  ret i32 %sum
}
