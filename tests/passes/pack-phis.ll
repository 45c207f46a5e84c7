; RUN: %opt -passes=reedcc-pack-phis -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: on each edge the halves are those of one word.
define i32 @halves(i32 %x, i32 %y, i1 %c) {
; CHECK-LABEL: define {{.*}}@halves(
; CHECK: [[WORD:%.*]] = phi i32 [ %y, %other ], [ %x, %entry ]
; CHECK: ret i32 [[WORD]]
entry:
  %x.high = lshr i32 %x, 16
  br i1 %c, label %other, label %join
other:
  %y.high = lshr i32 %y, 16
  br label %join
join:
  %low = phi i32 [ %x, %entry ], [ %y, %other ]
  %high = phi i32 [ %x.high, %entry ], [ %y.high, %other ]
  %masked = and i32 %low, 65535
  %moved = shl i32 %high, 16
  %word = or i32 %moved, %masked
  ret i32 %word
}

; Negative: the high half does not return to its place.
define i32 @displaced(i32 %x, i32 %y, i1 %c) {
; CHECK-LABEL: define {{.*}}@displaced(
; CHECK: ret i32 %word
entry:
  %x.high = lshr i32 %x, 16
  br i1 %c, label %other, label %join
other:
  %y.high = lshr i32 %y, 16
  br label %join
join:
  %low = phi i32 [ %x, %entry ], [ %y, %other ]
  %high = phi i32 [ %x.high, %entry ], [ %y.high, %other ]
  %masked = and i32 %low, 65535
  %moved = shl i32 %high, 17
  %word = or i32 %moved, %masked
  ret i32 %word
}
