; RUN: %opt -passes=reedcc-narrow-high-word-products -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the constant is 7 << 32.
define i64 @high_word(i64 %x) {
; CHECK-LABEL: define {{.*}}@high_word(
; CHECK: [[LOW:%.*]] = trunc i64 %x to i32
; CHECK-NEXT: [[HIGH:%.*]] = mul i32 [[LOW]], 7
; CHECK-NEXT: call i64 asm "mov.b64 $0, {0, $1};", "=l,r"(i32 [[HIGH]])
  %product = mul i64 %x, 30064771072
  ret i64 %product
}

; Negative: 7 << 31 has a bit in the low word, and the other factor is no constant.
define i64 @both_words(i64 %x, i64 %y) {
; CHECK-LABEL: define {{.*}}@both_words(
; CHECK-NOT: asm
; CHECK: ret i64
  %first = mul i64 %x, 15032385536
  %second = mul i64 %first, %y
  ret i64 %second
}
