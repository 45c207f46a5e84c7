; RUN: %opt -passes=reedcc-divergent-table-index -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@large = addrspace(4) externally_initialized global [512 x i32] zeroinitializer
@small = addrspace(4) externally_initialized global [511 x i32] zeroinitializer
@global = addrspace(1) global [512 x i32] zeroinitializer

; Positive: the loop reads through a large __constant__ table.
define void @sweeps(i32 %n) {
; CHECK-LABEL: define {{.*}}@sweeps(
; CHECK: [[THREAD:%.*]] = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: asm "shr.u32 $0, $1, 16;", "=r,r"(i32 [[THREAD]])
; CHECK: [[TABLE:%.*]] = getelementptr i8, ptr addrspace(4) @large
; CHECK: %element = getelementptr i32, ptr addrspace(4) [[TABLE]], i32 %i
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(4) @large, i32 %i
  %value = load i32, ptr addrspace(4) %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: one table is small, and the other is in global memory.
define void @others(i32 %n) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK-NOT: asm
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %first = getelementptr i32, ptr addrspace(4) @small, i32 %i
  %x = load i32, ptr addrspace(4) %first
  %second = getelementptr i32, ptr addrspace(1) @global, i32 %i
  %y = load i32, ptr addrspace(1) %second
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the loop reads one entry.
define void @one_entry(i32 %k, i32 %n) {
; CHECK-LABEL: define {{.*}}@one_entry(
; CHECK-NOT: asm
; CHECK: ret void
entry:
  %element = getelementptr i32, ptr addrspace(4) @large, i32 %k
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = load i32, ptr addrspace(4) %element
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
