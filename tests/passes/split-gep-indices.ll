; RUN: %opt -passes=reedcc-split-gep-indices -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the sum does not overflow. The partial address may lie outside the array, so none is
; inbounds.
define void @sum(ptr %a, i32 %row, i32 %n) {
; CHECK-LABEL: define {{.*}}@sum(
; CHECK: [[ROW:%.*]] = sext i32 %row to i64
; CHECK-NEXT: [[START:%.*]] = getelementptr i32, ptr %a, i64 [[ROW]]
; CHECK-NEXT: [[I:%.*]] = sext i32 %i to i64
; CHECK-NEXT: getelementptr i32, ptr [[START]], i64 [[I]]
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %row, %i
  %wide = sext i32 %index to i64
  %element = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: a term is negated only once it is wide, since -INT_MIN overflows.
define void @difference(ptr %a, i32 %row, i32 %n) {
; CHECK-LABEL: define {{.*}}@difference(
; CHECK: [[ROW:%.*]] = sext i32 %row to i64
; CHECK-NEXT: sub i64 0, [[ROW]]
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sub nsw i32 %i, %row
  %wide = sext i32 %index to i64
  %element = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the sum may wrap round.
define void @wraps(ptr %a, i32 %row, i32 %n) {
; CHECK-LABEL: define {{.*}}@wraps(
; CHECK-NOT: getelementptr i32
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add i32 %row, %i
  %wide = sext i32 %index to i64
  %element = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: nsw says nothing of an index without a sign.
define void @unsigned(ptr %a, i32 %row, i32 %n) {
; CHECK-LABEL: define {{.*}}@unsigned(
; CHECK-NOT: getelementptr i32
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %row, %i
  %wide = zext i32 %index to i64
  %element = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: no part could leave the loop.
define void @both_vary(ptr %a, i32 %n) {
; CHECK-LABEL: define {{.*}}@both_vary(
; CHECK-NOT: getelementptr i32
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul nsw i32 %i, %i
  %index = add nsw i32 %square, %i
  %wide = sext i32 %index to i64
  %element = getelementptr inbounds i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
