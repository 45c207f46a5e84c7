; RUN: %opt -passes=reedcc-hoist-math -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the root is invariant, and so is what follows from it.
define void @invariant(ptr %p, float %dt, i32 %n) {
; CHECK-LABEL: define {{.*}}@invariant(
; CHECK: %root = call
; CHECK-NEXT: %half = fmul
; CHECK: loop:
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %root = call float @llvm.nvvm.sqrt.rn.f(float %dt)
  %half = fmul float %root, 0.5
  store float %half, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the operand varies.
define void @varying(ptr %p, i32 %n) {
; CHECK-LABEL: define {{.*}}@varying(
; CHECK: loop:
; CHECK: %root = call
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load float, ptr %p
  %root = call float @llvm.nvvm.sqrt.rn.f(float %x)
  store float %root, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the loop may never need it.
define void @guarded(ptr %p, float %dt, i1 %c, i32 %n) {
; CHECK-LABEL: define {{.*}}@guarded(
; CHECK: then:
; CHECK: %root = call
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %root = call float @llvm.nvvm.sqrt.rn.f(float %dt)
  store float %root, ptr %p
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a shuffle involves other lanes.
define void @convergent(ptr %p, float %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@convergent(
; CHECK: loop:
; CHECK: %other = call
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %other = call float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %x, i32 0, i32 31)
  store float %other, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
