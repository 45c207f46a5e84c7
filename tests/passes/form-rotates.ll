; RUN: %opt -passes=reedcc-form-rotates -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the two shifts add up to the width.
define i32 @left(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@left(
; CHECK: call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)
  %rest = sub i32 32, %n
  %high = shl i32 %x, %n
  %low = lshr i32 %x, %rest
  %r = or i32 %high, %low
  ret i32 %r
}

; Positive: the same to the right.
define i32 @right(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@right(
; CHECK: call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 %n)
  %rest = sub i32 32, %n
  %low = lshr i32 %x, %n
  %high = shl i32 %x, %rest
  %r = or i32 %low, %high
  ret i32 %r
}

; Negative: the shifts add up to 31.
define i32 @short_of_the_width(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@short_of_the_width(
; CHECK-NOT: @llvm.fsh
; CHECK: ret i32
  %rest = sub i32 31, %n
  %high = shl i32 %x, %n
  %low = lshr i32 %x, %rest
  %r = or i32 %high, %low
  ret i32 %r
}

; Negative: two different numbers are shifted.
define i32 @two_numbers(i32 %x, i32 %y, i32 %n) {
; CHECK-LABEL: define {{.*}}@two_numbers(
; CHECK-NOT: @llvm.fsh
; CHECK: ret i32
  %rest = sub i32 32, %n
  %high = shl i32 %x, %n
  %low = lshr i32 %y, %rest
  %r = or i32 %high, %low
  ret i32 %r
}

; Negative: an arithmetic shift brings in the sign.
define i32 @signed(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@signed(
; CHECK-NOT: @llvm.fsh
; CHECK: ret i32
  %rest = sub i32 32, %n
  %high = shl i32 %x, %n
  %low = ashr i32 %x, %rest
  %r = or i32 %high, %low
  ret i32 %r
}

; Negative: 32 is not the width of this type.
define i64 @wide(i64 %x, i64 %n) {
; CHECK-LABEL: define {{.*}}@wide(
; CHECK-NOT: @llvm.fsh
; CHECK: ret i64
  %rest = sub i64 32, %n
  %high = shl i64 %x, %n
  %low = lshr i64 %x, %rest
  %r = or i64 %high, %low
  ret i64 %r
}
