; RUN: %opt -passes=reedcc-unpack-after-join -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the other path packs its values, and each lane goes to its own users.
define i16 @halves(i1 %c, ptr %p, i16 %x) {
; CHECK-LABEL: define {{.*}}@halves(
; CHECK: [[OTHER:%.*]] = insertelement <2 x i16> <i16 7, i16 poison>, i16 %x, i64 1
; CHECK: [[WHOLE:%.*]] = phi <2 x i16> [ %v, %arm ], [ [[OTHER]], %entry ]
; CHECK-NEXT: [[LOW:%.*]] = extractelement <2 x i16> [[WHOLE]], i64 0
; CHECK-NEXT: [[HIGH:%.*]] = extractelement <2 x i16> [[WHOLE]], i64 1
; CHECK-NEXT: sub i16 [[LOW]], [[HIGH]]
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = load <2 x i16>, ptr %p
  %first = extractelement <2 x i16> %v, i32 0
  %second = extractelement <2 x i16> %v, i32 1
  br label %join
join:
  %high = phi i16 [ %second, %arm ], [ %x, %entry ]
  %low = phi i16 [ %first, %arm ], [ 7, %entry ]
  %difference = sub i16 %low, %high
  ret i16 %difference
}

; Negative: words need no unpacking.
define i32 @words(i1 %c, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@words(
; CHECK: %high = phi i32
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = load <2 x i32>, ptr %p
  %first = extractelement <2 x i32> %v, i32 0
  %second = extractelement <2 x i32> %v, i32 1
  br label %join
join:
  %high = phi i32 [ %second, %arm ], [ %x, %entry ]
  %low = phi i32 [ %first, %arm ], [ 7, %entry ]
  %difference = sub i32 %low, %high
  ret i32 %difference
}

; Negative: not every lane is joined.
define i16 @partly(i1 %c, ptr %p, i16 %x) {
; CHECK-LABEL: define {{.*}}@partly(
; CHECK: %low = phi i16
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = load <2 x i16>, ptr %p
  %first = extractelement <2 x i16> %v, i32 0
  %second = extractelement <2 x i16> %v, i32 1
  br label %join
join:
  %high = phi i16 [ 3, %arm ], [ %x, %entry ]
  %low = phi i16 [ %first, %arm ], [ 7, %entry ]
  %difference = sub i16 %low, %high
  ret i16 %difference
}
