; RUN: %opt -passes=reedcc-promote-accumulators -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)

; Positive: one version stores the sum after its loop. The other stores it in every iteration.
define ptx_kernel void @sums(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@sums(
; CHECK: ptrtoint ptr %terms
; CHECK: {{^}}loop:
; CHECK-NOT: store
; CHECK: br i1 %again
; CHECK: store float {{.*}}, ptr %sum
; CHECK: {{^}}loop1:
; CHECK: store float {{.*}}, ptr %sum
; CHECK: br i1
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %terms, i64 %i
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: other threads may read the sum after the barrier.
define ptx_kernel void @barrier(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@barrier(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %terms, i64 %i
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the store is volatile.
define ptx_kernel void @volatile(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@volatile(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %terms, i64 %i
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store volatile float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the loop waits for a value.
define ptx_kernel void @waits(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@waits(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %terms, i64 %i
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = fcmp une float %term, 0.0
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: no test in front of the loop can tell where it will read.
define ptx_kernel void @gathers(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@gathers(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %square = mul i64 %i, %i
  %at = getelementptr float, ptr %terms, i64 %square
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the terms lie in the sum's own array, where other threads may be adding too.
define ptx_kernel void @same_array(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@same_array(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = add i64 %i, %n
  %at = getelementptr float, ptr %sum, i64 %index
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the loop might never have stored.
define ptx_kernel void @guarded(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@guarded(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr float, ptr %terms, i64 %i
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  %positive = fcmp ogt float %term, 0.0
  br i1 %positive, label %arm, label %latch
arm:
  store float %new, ptr %sum
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the load overlaps half of the sum.
define ptx_kernel void @partial(ptr %sum, ptr %terms, i64 %n) {
; CHECK-LABEL: define {{.*}}@partial(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %sum, i64 2
  %term = load float, ptr %at
  %old = load float, ptr %sum
  %new = fadd float %old, %term
  store float %new, ptr %sum
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
