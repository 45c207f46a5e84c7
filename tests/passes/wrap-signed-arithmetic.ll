; RUN: %opt -passes=reedcc-wrap-signed-arithmetic -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; Positive: the product and the magnitude lose their promise, and the product is marked.
define i32 @signed(i32 %i) {
; CHECK-LABEL: define {{.*}}@signed(
; CHECK-NEXT: mul i32 %i, %i, !reedcc.signed
; CHECK-NEXT: @llvm.abs.i32(i32 %square, i1 false)
  %square = mul nsw i32 %i, %i
  %magnitude = call i32 @llvm.abs.i32(i32 %square, i1 true)
  ret i32 %magnitude
}

; Negative: unsigned arithmetic promised nothing, so it must get no mark.
define i32 @unsigned(i32 %i) {
; CHECK-LABEL: define {{.*}}@unsigned(
; CHECK-NEXT: mul i32 %i, %i{{$}}
  %square = mul i32 %i, %i
  ret i32 %square
}
