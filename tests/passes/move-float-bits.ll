; RUN: %opt -passes=reedcc-move-float-bits -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the store would name the sum's own register.
define void @low_word(ptr %p, double %a, double %b) {
; CHECK-LABEL: define {{.*}}@low_word(
; CHECK: [[MOVED:%.*]] = call i64 asm "mov.b64 $0, $1;", "=l,l"(
; CHECK-NEXT: trunc i64 [[MOVED]] to i32
  %sum = fadd double %a, %b
  %bits = bitcast double %sum to i64
  %low = trunc i64 %bits to i32
  store i32 %low, ptr %p
  ret void
}

; Positive: the same, by way of a vector.
define i8 @low_byte(float %a) {
; CHECK-LABEL: define {{.*}}@low_byte(
; CHECK: [[MOVED:%.*]] = call i32 asm "mov.b32 $0, $1;", "=r,r"(
; CHECK-NEXT: bitcast i32 [[MOVED]] to <4 x i8>
  %square = fmul float %a, %a
  %bytes = bitcast float %square to <4 x i8>
  %low = extractelement <4 x i8> %bytes, i32 0
  ret i8 %low
}

; Positive: inline PTX leaves a half in an integer.
define i8 @low_byte_of_half(i16 %a) {
; CHECK-LABEL: define {{.*}}@low_byte_of_half(
; CHECK: [[MOVED:%.*]] = call i16 asm "mov.b16 $0, $1;", "=h,h"(i16 %sum)
; CHECK-NEXT: trunc i16 [[MOVED]] to i8
  %sum = call i16 asm "add.f16 $0, $1, $1;", "=h,h"(i16 %a)
  %low = trunc i16 %sum to i8
  ret i8 %low
}

; Negative: a loaded number has no type to ptxas, and an integer is not converted.
define float @untyped(ptr %p) {
; CHECK-LABEL: define {{.*}}@untyped(
; CHECK-NOT: asm
; CHECK: ret float
  %loaded = load float, ptr %p
  %bits = bitcast float %loaded to i32
  %next = add i32 %bits, 1
  %number = bitcast i32 %next to float
  ret float %number
}
