; RUN: %opt -passes=reedcc-join-conditions -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: both parts reach the selection as one predicate.
define float @both(i1 %a, i1 %b, float %x, float %y) {
; CHECK-LABEL: define {{.*}}@both(
; CHECK: [[HIDDEN:%.*]] = call i1 asm "mov.pred {{.*}}(i1 %c)
; CHECK-NEXT: select i1 [[HIDDEN]], float %x, float %y
  %c = and i1 %a, %b
  %r = select i1 %c, float %x, float %y
  ret float %r
}

; Positive: || as the optimiser leaves it. Only the outer selection changes.
define i64 @either(i1 %a, i1 %b, i1 %c, i64 %x, i64 %y) {
; CHECK-LABEL: define {{.*}}@either(
; CHECK: %all = select i1 %two, i1 true, i1 %c
; CHECK-NEXT: [[HIDDEN:%.*]] = call i1 asm "mov.pred {{.*}}(i1 %all)
; CHECK-NEXT: select i1 [[HIDDEN]], i64 %x, i64 %y
  %two = select i1 %a, i1 true, i1 %b
  %all = select i1 %two, i1 true, i1 %c
  %r = select i1 %all, i64 %x, i64 %y
  ret i64 %r
}

; Negative: the back end keeps a shared condition whole.
define i32 @shared(i1 %a, i1 %b, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@shared(
; CHECK-NOT: asm
  %c = and i1 %a, %b
  %r = select i1 %c, i32 %x, i32 %y
  %s = select i1 %c, i32 %y, i32 %x
  %difference = sub i32 %r, %s
  ret i32 %difference
}

; Negative: a predicate register holds one lane.
define <2 x i32> @lanes(<2 x i1> %a, <2 x i1> %b, <2 x i32> %x, <2 x i32> %y) {
; CHECK-LABEL: define {{.*}}@lanes(
; CHECK-NOT: asm
; CHECK: ret
  %c = and <2 x i1> %a, %b
  %r = select <2 x i1> %c, <2 x i32> %x, <2 x i32> %y
  ret <2 x i32> %r
}
