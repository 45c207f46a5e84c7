; RUN: %opt -passes=reedcc-fold-low-bits -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a step of four never changes the two lowest bits.
define void @fixed(ptr %p, i32 %start, i32 %n) {
; CHECK-LABEL: define {{.*}}@fixed(
; CHECK: and i32 %start, 3
; CHECK: loop:
; CHECK-NOT: and i32
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %bits = and i32 %i, 3
  store volatile i32 %bits, ptr %p
  %next = add nsw i32 %i, 4
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: it changes the third.
define void @wide_mask(ptr %p, i32 %start, i32 %n) {
; CHECK-LABEL: define {{.*}}@wide_mask(
; CHECK: %bits = and i32 %i, 7
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %bits = and i32 %i, 7
  store volatile i32 %bits, ptr %p
  %next = add nsw i32 %i, 4
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the step is unknown.
define void @unknown_step(ptr %p, i32 %start, i32 %step, i32 %n) {
; CHECK-LABEL: define {{.*}}@unknown_step(
; CHECK: %bits = and i32 %i, 1
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %bits = and i32 %i, 1
  store volatile i32 %bits, ptr %p
  %next = add nsw i32 %i, %step
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
