; RUN: %opt -passes='always-inline,function(reedcc-keep-comparisons-apart)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @store_if(i1, i1, i1, i1, i1, i1, i1, i1)

define internal void @eight_columns(i32 %left) alwaysinline {
  %in0 = icmp sgt i32 %left, 0
  %in1 = icmp sgt i32 %left, 1
  %in2 = icmp sgt i32 %left, 2
  %in3 = icmp sgt i32 %left, 3
  %in4 = icmp sgt i32 %left, 4
  %in5 = icmp sgt i32 %left, 5
  %in6 = icmp sgt i32 %left, 6
  %in7 = icmp sgt i32 %left, 7
  call void @store_if(i1 %in0, i1 %in1, i1 %in2, i1 %in3, i1 %in4, i1 %in5, i1 %in6, i1 %in7)
  ret void
}

; Positive: each arm compares a copy of its own.
define void @two_tiles(i32 %left, i1 %scaled) {
; CHECK-LABEL: define {{.*}}@two_tiles(
; CHECK: [[FIRST:%.*]] = call i32 asm "mov.b32 $0, $1;", "=r,r,n"(i32 %left, i32 0)
; CHECK-COUNT-16: icmp sgt i32 [[FIRST]],
; CHECK: [[SECOND:%.*]] = call i32 asm "mov.b32 $0, $1;", "=r,r,n"(i32 %left, i32 1)
; CHECK-COUNT-16: icmp sgt i32 [[SECOND]],
  br i1 %scaled, label %then, label %else
then:
  call void @eight_columns(i32 %left)
  call void @eight_columns(i32 %left)
  ret void
else:
  call void @eight_columns(i32 %left)
  call void @eight_columns(i32 %left)
  ret void
}

; Negative: one arm has few comparisons, so few can be hoisted.
define void @one_tile(i32 %left, i1 %scaled) {
; CHECK-LABEL: define {{.*}}@one_tile(
; CHECK-NOT: asm
  br i1 %scaled, label %then, label %else
then:
  call void @eight_columns(i32 %left)
  call void @eight_columns(i32 %left)
  ret void
else:
  call void @eight_columns(i32 %left)
  ret void
}
