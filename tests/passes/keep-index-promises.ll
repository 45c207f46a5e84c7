; RUN: %opt -passes=reedcc-keep-index-promises -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; Positive: one sum is only an index, and the other is the loop's counter.
define void @fill(ptr %a, i32 %base, i32 %n) {
; CHECK-LABEL: define {{.*}}@fill(
; CHECK: %index = add nsw i32 %base, %i{{$}}
; CHECK: %next = add nsw i32 %i, 1{{$}}
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add i32 %base, %i, !reedcc.signed !0
  %wide = sext i32 %index to i64
  %element = getelementptr i32, ptr %a, i64 %wide
  store i32 %i, ptr %element
  %next = add i32 %i, 1, !reedcc.signed !0
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the program sees the product's value, and the sum was never signed.
define i32 @seen(ptr %a, i32 %i) {
; CHECK-LABEL: define {{.*}}@seen(
; CHECK-NEXT: %square = mul i32 %i, %i{{$}}
; CHECK-NEXT: %unsigned = add i32 %i, 1{{$}}
  %square = mul i32 %i, %i, !reedcc.signed !0
  %unsigned = add i32 %i, 1
  %element = getelementptr i32, ptr %a, i32 %square
  %other = getelementptr i32, ptr %a, i32 %unsigned
  ret i32 %square
}

!0 = !{}
