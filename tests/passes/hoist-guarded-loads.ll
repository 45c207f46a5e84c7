; RUN: %opt -passes=reedcc-hoist-guarded-loads -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the load is reached unless the loop's only iteration is the thread's own.
define i32 @pairs(ptr %p, i32 %self, i32 %n) {
; CHECK-LABEL: define {{.*}}@pairs(
; CHECK-DAG: icmp ne i32 %self, 0
; CHECK-DAG: icmp sgt i32 %n, 1
; CHECK: br i1
; CHECK: load i32, ptr %p
; CHECK: loop:
; CHECK-NOT: load
; CHECK: ret i32
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp eq i32 %i, %self
  br i1 %skips, label %latch, label %others
others:
  %value = load i32, ptr %p
  br label %latch
latch:
  %last = phi i32 [ 0, %loop ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; Negative: a store may change what it reads.
define i32 @stores(ptr %p, ptr %q, i32 %self, i32 %n) {
; CHECK-LABEL: define {{.*}}@stores(
; CHECK: others:
; CHECK-NEXT: %value = load
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp eq i32 %i, %self
  br i1 %skips, label %latch, label %others
others:
  %value = load i32, ptr %p
  store i32 %i, ptr %q
  br label %latch
latch:
  %last = phi i32 [ 0, %loop ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; Negative: it is volatile.
define i32 @volatile(ptr %p, i32 %self, i32 %n) {
; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: others:
; CHECK-NEXT: %value = load
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp eq i32 %i, %self
  br i1 %skips, label %latch, label %others
others:
  %value = load volatile i32, ptr %p
  br label %latch
latch:
  %last = phi i32 [ 0, %loop ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; Negative: this guard may hold in every iteration.
define i32 @ordered(ptr %p, i32 %self, i32 %n) {
; CHECK-LABEL: define {{.*}}@ordered(
; CHECK: others:
; CHECK-NEXT: %value = load
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp slt i32 %i, %self
  br i1 %skips, label %latch, label %others
others:
  %value = load i32, ptr %p
  br label %latch
latch:
  %last = phi i32 [ 0, %loop ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; Negative: the step may be zero, so the guard may hold in every iteration.
define i32 @unknown_step(ptr %p, i32 %self, i32 %step, i32 %n) {
; CHECK-LABEL: define {{.*}}@unknown_step(
; CHECK: others:
; CHECK-NEXT: %value = load
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %j = mul i32 %i, %step
  %skips = icmp eq i32 %j, %self
  br i1 %skips, label %latch, label %others
others:
  %value = load i32, ptr %p
  br label %latch
latch:
  %last = phi i32 [ 0, %loop ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; Negative: the loop may leave before its second iteration.
define i32 @second_exit(ptr %p, i32 %self, i1 %stop, i32 %n) {
; CHECK-LABEL: define {{.*}}@second_exit(
; CHECK: others:
; CHECK-NEXT: %value = load
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skips = icmp eq i32 %i, %self
  br i1 %skips, label %own, label %others
own:
  br i1 %stop, label %exit, label %latch
others:
  %value = load i32, ptr %p
  br label %latch
latch:
  %last = phi i32 [ 0, %own ], [ %value, %others ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ 0, %own ], [ %last, %latch ]
  ret i32 %result
}
