; RUN: %opt -passes=reedcc-runtime-unroll -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @unknown()

; Positive: nothing is stored, so a group's loads come first. The rest runs as straight code.
define ptx_kernel void @sum(ptr %a, ptr %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@sum(
; CHECK-COUNT-16: load i32
; CHECK-NOT: load
; CHECK: add i32
; CHECK: br i1 {{.*}} !llvm.loop
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %element = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %element
  %total = add i32 %sum, %value
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  store i32 %total, ptr %out
  ret void
}

; Positive: the arrays may overlap, so the loads pass the stores only behind a test of their
; distance.
define ptx_kernel void @copy(ptr %a, ptr %b, i32 %n) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK-DAG: ptrtoint ptr %a
; CHECK-DAG: ptrtoint ptr %b
; CHECK: br i1
; CHECK-NOT: store
; CHECK-COUNT-4: load i32
; CHECK-COUNT-4: store i32
; CHECK: loop:
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %b, i32 %i
  store i32 %value, ptr %to
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: a stride that is known only at run time needs no division, and __restrict__ no test.
define ptx_kernel void @strided(ptr noalias %a, ptr noalias %b, i32 %stride, i32 %n) {
; CHECK-LABEL: define {{.*}}@strided(
; CHECK-NOT: {{[su]div|ptrtoint}}
; CHECK-COUNT-4: load i32
; CHECK-NOT: {{[su]div|ptrtoint}}
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %b, i32 %i
  store i32 %value, ptr %to
  %next = add nsw i32 %i, %stride
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: all threads make the same number of iterations, so they reach the same copy of the
; barrier.
define ptx_kernel void @uniform_barrier(i32 %n) {
; CHECK-LABEL: define {{.*}}@uniform_barrier(
; CHECK-COUNT-4: @llvm.nvvm.barrier
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; In the next three, `if (i % 2 == 0) … a[i + 1]` has become a[i | 1], which is i + 1 for even i
; alone. The loop starts at an odd i, so nothing in front of it may be computed with that `or`.

; Positive: the pointer starts at a + 4 * (1 + 1), and not at a + 4 * (1 | 1).
define ptx_kernel void @guarded_pointer(ptr %a, ptr %out, i64 %n) {
; CHECK-LABEL: define {{.*}}@guarded_pointer(
; CHECK-NOT: br i1
; CHECK: [[START:%.*]] = getelementptr i8, ptr %a, i64 8
; CHECK: phi ptr {{.*}} [ [[START]],
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %latch ]
  %parity = and i64 %i, 1
  %even = icmp eq i64 %parity, 0
  br i1 %even, label %then, label %latch
then:
  %index = or disjoint i64 %i, 1
  %element = getelementptr i32, ptr %a, i64 %index
  store i32 0, ptr %element
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: the test for overlap measures from there too.
define ptx_kernel void @guarded_overlap(ptr %a, ptr %b, i64 %n) {
; CHECK-LABEL: define {{.*}}@guarded_overlap(
; CHECK-NOT: br i1
; CHECK: [[START:%.*]] = getelementptr i8, ptr %a, i64 8
; CHECK-NEXT: ptrtoint ptr [[START]]
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %b, i64 %i
  %value = load i32, ptr %from
  %parity = and i64 %i, 1
  %even = icmp eq i64 %parity, 0
  br i1 %even, label %then, label %latch
then:
  %index = or disjoint i64 %i, 1
  %element = getelementptr i32, ptr %a, i64 %index
  store i32 %value, ptr %element
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: the test that a 32-bit index does not wrap round starts from start + 1.
define ptx_kernel void @guarded_wrap(ptr %a, i32 %start, i32 %n) {
; CHECK-LABEL: define {{.*}}@guarded_wrap(
; CHECK-NOT: = or {{.*}}%start
; CHECK: [[FIRST:%.*]] = add i32 %start, 1
; CHECK-NOT: = or {{.*}}%start
; CHECK: asm {{.*}}[[FIRST]]
; CHECK: icmp ult i32 {{.*}}, -1073741824
; CHECK: br i1
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %latch ]
  %parity = and i32 %i, 1
  %even = icmp eq i32 %parity, 0
  br i1 %even, label %then, label %latch
then:
  %index = or disjoint i32 %i, 1
  %wide = zext i32 %index to i64
  %element = getelementptr i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: -i overflows if i starts at the lowest int, where the guard fails. A pointer that started
; at a - sext(start) would be 2^32 elements off, so each copy keeps its own address.
define ptx_kernel void @guarded_difference(ptr %a, i32 %start, i32 %end) {
; CHECK-LABEL: define {{.*}}@guarded_difference(
; CHECK-NOT: phi ptr
; CHECK: store i32
; CHECK: store i32
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %latch ]
  %parity = and i32 %i, 1
  %even = icmp eq i32 %parity, 0
  br i1 %even, label %latch, label %then
then:
  %index = sub nsw i32 0, %i
  %wide = sext i32 %index to i64
  %element = getelementptr i32, ptr %a, i64 %wide
  store i32 0, ptr %element
  br label %latch
latch:
  %next = add i32 %i, -1
  %again = icmp ne i32 %next, %end
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a load may read what the last iteration stored, so it stays behind that store.
define ptx_kernel void @carried(ptr %a, i64 %distance, i32 %n) {
; CHECK-LABEL: define {{.*}}@carried(
; CHECK: load i32
; CHECK-NOT: load
; CHECK: store i32
; CHECK: load i32
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %ahead = getelementptr i32, ptr %a, i64 %distance
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %ahead, i32 %i
  store i32 %value, ptr %to
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a call may write anything, or end the thread.
define ptx_kernel void @calls(ptr noalias %a, ptr noalias %b, i32 %n) {
; CHECK-LABEL: define {{.*}}@calls(
; CHECK: load i32
; CHECK-NOT: load
; CHECK: call void @unknown()
; CHECK: load i32
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %b, i32 %i
  store i32 %value, ptr %to
  call void @unknown()
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the load does not run in every iteration, so it stays behind its guard.
define ptx_kernel void @guarded_load(ptr noalias %a, ptr noalias %b, i32 %limit, i32 %n) {
; CHECK-LABEL: define {{.*}}@guarded_load(
; CHECK: load i32
; CHECK-NOT: load
; CHECK: br i1
; CHECK: load i32
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %inside = icmp ult i32 %i, %limit
  br i1 %inside, label %then, label %latch
then:
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %b, i32 %i
  store i32 %value, ptr %to
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: threads whose counts differ would wait at different copies of the barrier.
define ptx_kernel void @divergent_barrier() {
; CHECK-LABEL: define {{.*}}@divergent_barrier(
; CHECK: @llvm.nvvm.barrier
; CHECK-NOT: @llvm.nvvm.barrier
; CHECK: ret void
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the loop has a second exit.
define ptx_kernel void @searches(ptr %a, i32 %n) {
; CHECK-LABEL: define {{.*}}@searches(
; CHECK: load i32
; CHECK-NOT: load
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i32, ptr %a, i32 %i
  %value = load i32, ptr %element
  %found = icmp eq i32 %value, 0
  br i1 %found, label %exit, label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a copy would define the label again.
define ptx_kernel void @labelled(i32 %n) {
; CHECK-LABEL: define {{.*}}@labelled(
; CHECK: asm
; CHECK-NOT: asm
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect "again: bra again;", ""()
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the program says `#pragma unroll 1`.
define ptx_kernel void @forbidden(ptr %a, ptr %b, i32 %n) {
; CHECK-LABEL: define {{.*}}@forbidden(
; CHECK: load i32
; CHECK-NOT: load
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %b, i32 %i
  store i32 %value, ptr %to
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; Positive: the counts differ between threads, so the remainder's three loads come before its sums.
define ptx_kernel void @ragged(ptr %a, ptr %out) {
; CHECK-LABEL: define {{.*}}@ragged(
; CHECK: !llvm.loop
; CHECK: load float
; CHECK-NOT: fadd
; CHECK: load float
; CHECK-NOT: fadd
; CHECK: load float
; CHECK: fadd
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %index = mul i32 %i, %i
  %element = getelementptr inbounds float, ptr %a, i32 %index
  %value = load float, ptr %element
  %total = fadd float %sum, %value
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !100
exit:
  store float %total, ptr %out
  ret void
}

; Negative: past the last iteration the address would divide by zero, so it stays in its own.
define ptx_kernel void @ragged_division(ptr %a, ptr %out) {
; CHECK-LABEL: define {{.*}}@ragged_division(
; CHECK: !llvm.loop
; CHECK: udiv
; CHECK-NOT: udiv
; CHECK: fadd
; CHECK: br i1
; CHECK: udiv
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %left = sub i32 %n, %i
  %index = udiv i32 1000, %left
  %element = getelementptr inbounds float, ptr %a, i32 %index
  %value = load float, ptr %element
  %total = fadd float %sum, %value
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !100
exit:
  store float %total, ptr %out
  ret void
}

!100 = distinct !{!100, !101}
!101 = !{!"llvm.loop.unroll.count", i32 4}

; Negative: each arm loads and stores by itself, so copies would issue nothing together.
define ptx_kernel void @two_updates(ptr %a, i1 %wide, i32 %n) {
; CHECK-LABEL: define {{.*}}@two_updates(
; CHECK-COUNT-2: store
; CHECK-NOT: store
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i64, ptr %a, i32 %i
  br i1 %wide, label %whole, label %half
whole:
  %long = load i64, ptr %element
  %longer = add i64 %long, 1
  store i64 %longer, ptr %element
  br label %latch
half:
  %short = load i32, ptr %element
  %shorter = sub i32 %short, 1
  store i32 %shorter, ptr %element
  br label %latch
latch:
  %next = add nuw nsw i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
