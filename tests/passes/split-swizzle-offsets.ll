; RUN: %opt -passes=reedcc-split-swizzle-offsets -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the offset lies above every bit that is flipped.
define i32 @above(i32 %i, i32 %lane) {
; CHECK-LABEL: define {{.*}}@above(
; CHECK: [[FLIPPED:%.*]] = xor i32 %i, %mask
; CHECK-NEXT: add i32 [[FLIPPED]], 8
  %mask = and i32 %lane, 7
  %row = add nsw i32 %i, 8
  %index = xor i32 %row, %mask
  ret i32 %index
}

; Negative: the sum carries out of a bit that is flipped.
define i32 @within(i32 %i) {
; CHECK-LABEL: define {{.*}}@within(
; CHECK: xor i32 %row, 6
  %row = add i32 %i, 4
  %index = xor i32 %row, 6
  ret i32 %index
}

; Negative: any bit may be flipped.
define i32 @unknown(i32 %i, i32 %mask) {
; CHECK-LABEL: define {{.*}}@unknown(
; CHECK: xor i32 %row, %mask
  %row = add i32 %i, 256
  %index = xor i32 %row, %mask
  ret i32 %index
}

; Positive: the part of the offset above the mask moves out, and the rest stays.
define i32 @partly(i32 %i) {
; CHECK-LABEL: define {{.*}}@partly(
; CHECK: [[LOW:%.*]] = add i32 %i, 2{{$}}
; CHECK-NEXT: [[FLIPPED:%.*]] = xor i32 [[LOW]], 6
; CHECK-NEXT: add i32 [[FLIPPED]], 256
  %row = add i32 %i, 258
  %index = xor i32 %row, 6
  ret i32 %index
}
