; RUN: %opt -passes=reedcc-uniform-unswitch -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @sometimes()
declare void @always()

; Positive: the flag is a parameter. One copy makes the call, and the other does not.
define ptx_kernel void @uniform(i32 %mode, i32 %n) {
; CHECK-LABEL: define {{.*}}@uniform(
; CHECK: call void @sometimes()
; CHECK-NEXT: call void @always()
; CHECK-NOT: @sometimes
; CHECK: call void @always()
entry:
  %flag = icmp sgt i32 %mode, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %flag, label %arm, label %latch
arm:
  call void @sometimes()
  br label %latch
latch:
  call void @always()
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the threads of a warp would part for the whole loop.
define ptx_kernel void @divergent(i32 %mode, i32 %n) {
; CHECK-LABEL: define {{.*}}@divergent(
; CHECK: loop:
; CHECK: br i1 %flag
; CHECK: call void @always()
; CHECK-NOT: @always
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %flag = icmp sgt i32 %thread, %mode
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %flag, label %arm, label %latch
arm:
  call void @sometimes()
  br label %latch
latch:
  call void @always()
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
