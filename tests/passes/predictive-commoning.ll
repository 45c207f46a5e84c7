; RUN: %opt -passes=reedcc-predictive-commoning -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: %g is the next iteration's %f.
define void @integrator(float %start, float %mass, i32 %n) {
; CHECK-LABEL: define {{.*}}@integrator(
; CHECK: fdiv float %mass, %start
; CHECK: loop:
; CHECK: phi float {{.*}} [ %g, %loop ]
; CHECK-NOT: fdiv
; CHECK: %g = fdiv
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %moved, %loop ]
  %f = fdiv float %mass, %x
  %moved = fadd float %x, %f
  %g = fdiv float %mass, %moved
  call void @use(float %g)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the two differ in their flags.
define void @flags(float %start, float %mass, i32 %n) {
; CHECK-LABEL: define {{.*}}@flags(
; CHECK: loop:
; CHECK: %f = fdiv
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %moved, %loop ]
  %f = fdiv float %mass, %x
  %moved = fadd float %x, %f
  %g = fdiv afn float %mass, %moved
  call void @use(float %g)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: they differ in the order of their operands.
define void @swapped(float %start, float %mass, i32 %n) {
; CHECK-LABEL: define {{.*}}@swapped(
; CHECK: loop:
; CHECK: %f = fdiv
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %moved, %loop ]
  %f = fdiv float %mass, %x
  %moved = fadd float %x, %f
  %g = fdiv float %moved, %mass
  call void @use(float %g)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: not every iteration computes %g.
define void @guarded(float %start, float %mass, i1 %c, i32 %n) {
; CHECK-LABEL: define {{.*}}@guarded(
; CHECK: loop:
; CHECK: %f = fdiv
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %x = phi float [ %start, %entry ], [ %moved, %latch ]
  %f = fdiv float %mass, %x
  %moved = fadd float %x, %f
  br i1 %c, label %then, label %latch
then:
  %g = fdiv float %mass, %moved
  call void @use(float %g)
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the function reads memory, which changes.
define void @impure(float %start, i32 %n) {
; CHECK-LABEL: define {{.*}}@impure(
; CHECK: loop:
; CHECK: %f = call
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %moved, %loop ]
  %f = call float @field(float %x)
  %moved = fadd float %x, %f
  %g = call float @field(float %moved)
  call void @use(float %g)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the product must stay with its sum, to be rounded once with it. Only the quotient is
; carried.
define void @fused(float %start, float %mass, i32 %n) {
; CHECK-LABEL: define {{.*}}@fused(
; CHECK: loop:
; CHECK: %product = fmul
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %moved, %loop ]
  %f = fdiv float %mass, %x
  %product = fmul float %f, %mass
  %moved = fadd float %x, %product
  %g = fdiv float %mass, %moved
  %twin = fmul float %g, %mass
  call void @use(float %twin)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

declare void @use(float)
declare float @field(float) memory(read) nounwind willreturn
