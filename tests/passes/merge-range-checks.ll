; RUN: %opt -passes=reedcc-merge-range-checks -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the limit is never negative, and the width is frozen, since a negative x used to hide
; its poison.
define void @inside(ptr %p, i32 %width, i32 %n) {
; CHECK-LABEL: define {{.*}}@inside(
; CHECK: [[WIDTH:%.*]] = freeze i32 %width
; CHECK-NEXT: [[LIMIT:%.*]] = call i32 @llvm.smax.i32(i32 [[WIDTH]], i32 0)
; CHECK: loop:
; CHECK: icmp ult i32 %x, [[LIMIT]]
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp sgt i32 %x, -1
  %upper = icmp slt i32 %x, %width
  %both = select i1 %lower, i1 %upper, i1 false
  store i1 %both, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: the same test, negated.
define void @outside(ptr %p, i32 %width, i32 %n) {
; CHECK-LABEL: define {{.*}}@outside(
; CHECK: [[LIMIT:%.*]] = call i32 @llvm.smax.i32(
; CHECK: icmp uge i32 %x, [[LIMIT]]
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp slt i32 %x, 0
  %upper = icmp sge i32 %x, %width
  %either = or i1 %lower, %upper
  store i1 %either, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the range starts at one.
define void @from_one(ptr %p, i32 %width, i32 %n) {
; CHECK-LABEL: define {{.*}}@from_one(
; CHECK-NOT: smax
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp sgt i32 %x, 0
  %upper = icmp slt i32 %x, %width
  %both = and i1 %lower, %upper
  store i1 %both, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: it includes the width.
define void @inclusive(ptr %p, i32 %width, i32 %n) {
; CHECK-LABEL: define {{.*}}@inclusive(
; CHECK-NOT: smax
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp sgt i32 %x, -1
  %upper = icmp sle i32 %x, %width
  %both = and i1 %lower, %upper
  store i1 %both, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the limit varies.
define void @varying(ptr %p, i32 %n) {
; CHECK-LABEL: define {{.*}}@varying(
; CHECK-NOT: smax
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp sgt i32 %x, -1
  %upper = icmp slt i32 %x, %i
  %both = and i1 %lower, %upper
  store i1 %both, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: one of the tests is enough here.
define void @either(ptr %p, i32 %width, i32 %n) {
; CHECK-LABEL: define {{.*}}@either(
; CHECK-NOT: smax
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr %p
  %lower = icmp sgt i32 %x, -1
  %upper = icmp slt i32 %x, %width
  %either = or i1 %lower, %upper
  store i1 %either, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
