; RUN: %opt -passes=reedcc-preserve-recurrences -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: this is a second step with the same factor.
define i32 @steps(i32 %x) {
; CHECK-LABEL: define {{.*}}@steps(
; CHECK: asm "mad.lo.s32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %first, i32 1664525, i32 9)
  %product = mul i32 %x, 1664525
  %first = add i32 %product, 7
  %again = mul i32 %first, 1664525
  %second = add i32 %again, 9
  ret i32 %second
}

; Positive: the same in 64 bits.
define i64 @wide(i64 %x) {
; CHECK-LABEL: define {{.*}}@wide(
; CHECK: asm "mad.lo.s64 $0, $1, $2, $3;", "=l,l,l,l"(i64 %first, i64 1664525, i64 9)
  %product = mul i64 %x, 1664525
  %first = add i64 %product, 7
  %again = mul i64 %first, 1664525
  %second = add i64 %again, 9
  ret i64 %second
}

; Negative: different factors are no generator, and better folded.
define i32 @factors(i32 %x) {
; CHECK-LABEL: define {{.*}}@factors(
; CHECK-NOT: asm
; CHECK: ret i32
  %product = mul i32 %x, 3
  %first = add i32 %product, 7
  %again = mul i32 %first, 5
  %second = add i32 %again, 9
  ret i32 %second
}

; Negative: the assembly has no 16-bit form.
define i16 @narrow(i16 %x) {
; CHECK-LABEL: define {{.*}}@narrow(
; CHECK-NOT: asm
; CHECK: ret i16
  %product = mul i16 %x, 5
  %first = add i16 %product, 7
  %again = mul i16 %first, 5
  %second = add i16 %again, 9
  ret i16 %second
}
