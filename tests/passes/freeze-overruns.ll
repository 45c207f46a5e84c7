; RUN: %opt -passes=reedcc-freeze-overruns -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the last iteration reads a[4] of four elements.
define void @overrun(ptr %out) {
; CHECK-LABEL: define {{.*}}@overrun(
; CHECK: freeze i32 %value, !reedcc.temporary
entry:
  %a = alloca [4 x i32]
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 5
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: the last iteration shifts by the width, and the first divides by zero.
define void @arithmetic(ptr %out, i32 %x) {
; CHECK-LABEL: define {{.*}}@arithmetic(
; CHECK: freeze i32 %shifted, !reedcc.temporary
; CHECK: freeze i32 %quotient, !reedcc.temporary
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %shifted = shl i32 %x, %i
  %quotient = udiv i32 %shifted, %i
  store i32 %quotient, ptr %out
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 33
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: every iteration stays within the array and the width.
define void @within(ptr %out) {
; CHECK-LABEL: define {{.*}}@within(
; CHECK-NOT: freeze
; CHECK: ret void
entry:
  %a = alloca [4 x i32]
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  %value = load i32, ptr %element
  %shifted = shl i32 %value, %i
  %quotient = udiv i32 %shifted, %i
  store i32 %quotient, ptr %out
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a guard keeps the last iteration from the load.
define void @guarded(ptr %out) {
; CHECK-LABEL: define {{.*}}@guarded(
; CHECK-NOT: freeze
; CHECK: ret void
entry:
  %a = alloca [4 x i8]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %inside = icmp ult i64 %i, 4
  br i1 %inside, label %then, label %latch
then:
  %element = getelementptr i8, ptr %a, i64 %i
  %value = load i8, ptr %element
  store i8 %value, ptr %out
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, 5
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: LLVM folds no load from unknown memory, and no shift by an unknown amount.
define void @unknown(ptr %a, i32 %k) {
; CHECK-LABEL: define {{.*}}@unknown(
; CHECK-NOT: freeze
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  %value = load i32, ptr %element
  %amount = add i32 %i, %k
  %shifted = shl i32 %value, %amount
  store i32 %shifted, ptr %a
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 40
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
