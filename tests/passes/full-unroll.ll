; RUN: %opt -passes=reedcc-full-unroll -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: unrolling makes every index into the local array a constant.
define void @local_array() {
; CHECK-LABEL: define {{.*}}@local_array(
; CHECK: br i1 %again, {{.*}} !llvm.loop [[FULL:![0-9]+]]
entry:
  %a = alloca [32 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 32
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: or every divisor.
define void @divisor(ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@divisor(
; CHECK: br i1 %again, {{.*}} !llvm.loop
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %quotient = udiv i32 %x, %i
  store i32 %quotient, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 32
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

@table = addrspace(4) global [16 x i32] zeroinitializer

; Positive: or every index into a __constant__ table.
define void @constant_table(ptr %p) {
; CHECK-LABEL: define {{.*}}@constant_table(
; CHECK: br i1 %again, {{.*}} !llvm.loop
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(4) @table, i64 %i
  %x = load i32, ptr addrspace(4) %element
  store i32 %x, ptr %p
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, 16
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Positive: the count is unknown, but at most 3.
define void @bounded_count(i32 %x) {
; CHECK-LABEL: define {{.*}}@bounded_count(
; CHECK: br i1 %again, {{.*}} !llvm.loop
entry:
  %a = alloca [4 x i32]
  %n = and i32 %x, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the count is unknown.
define void @unknown_count(i32 %n) {
; CHECK-LABEL: define {{.*}}@unknown_count(
; CHECK-NOT: !llvm.loop
; CHECK: ret void
entry:
  %a = alloca [32 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the array is too large for registers.
define void @large_array() {
; CHECK-LABEL: define {{.*}}@large_array(
; CHECK-NOT: !llvm.loop
; CHECK: ret void
entry:
  %a = alloca [200 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 200
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the divisor stays unknown.
define void @unknown_divisor(ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@unknown_divisor(
; CHECK-NOT: !llvm.loop
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %divisor = add i32 %x, %i
  %quotient = udiv i32 100, %divisor
  store i32 %quotient, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 32
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the program says `#pragma unroll 1`.
define void @forbidden() {
; CHECK-LABEL: define {{.*}}@forbidden(
; CHECK: br i1 %again, {{.*}} !llvm.loop [[KEPT:![0-9]+]]
entry:
  %a = alloca [32 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 32
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK: [[FULL]] = distinct !{[[FULL]], [[REQUEST:![0-9]+]]}
; CHECK: [[REQUEST]] = !{!"llvm.loop.unroll.full"}
; CHECK: [[KEPT]] = distinct !{[[KEPT]], {{![0-9]+}}}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
