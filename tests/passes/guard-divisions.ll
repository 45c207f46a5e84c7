; RUN: %opt -passes=reedcc-guard-divisions,reedcc-sink -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the division, and the sum that follows from it, run only where they are chosen.
define float @chosen(float %a, float %b, i1 %wanted) {
; CHECK-LABEL: define {{.*}}@chosen(
; CHECK-NEXT: [[FROZEN:%.*]] = freeze i1 %wanted
; CHECK-NEXT: br i1 [[FROZEN]], label %[[THEN:.*]], label %[[ELSE:.*]]
; CHECK: [[THEN]]:
; CHECK-NEXT: %quotient = fdiv
; CHECK-NEXT: %sum = fadd
; CHECK: phi float [ %sum, %[[THEN]] ], [ %a, %[[ELSE]] ]
  %quotient = fdiv float %a, %b
  %sum = fadd float %quotient, 1.0
  %result = select i1 %wanted, float %sum, float %a
  ret float %result
}

; Negative: the quotient is needed anyway.
define float @shared(float %a, float %b, i1 %wanted, ptr %p) {
; CHECK-LABEL: define {{.*}}@shared(
; CHECK: select i1
  %quotient = fdiv float %a, %b
  store float %quotient, ptr %p
  %result = select i1 %wanted, float %quotient, float %a
  ret float %result
}

; Negative: an approximate division costs less than a branch.
define float @approximate(float %a, float %b, i1 %wanted) {
; CHECK-LABEL: define {{.*}}@approximate(
; CHECK: select i1
  %quotient = fdiv afn float %a, %b
  %result = select i1 %wanted, float %quotient, float %a
  ret float %result
}

; Negative: each element has its own condition.
define <2 x float> @vectors(<2 x float> %a, <2 x float> %b, <2 x i1> %wanted) {
; CHECK-LABEL: define {{.*}}@vectors(
; CHECK: select <2 x i1>
  %quotient = fdiv <2 x float> %a, %b
  %result = select <2 x i1> %wanted, <2 x float> %quotient, <2 x float> %a
  ret <2 x float> %result
}
