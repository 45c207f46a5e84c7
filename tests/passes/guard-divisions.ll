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

; Positive: a parameter of zero stands for a power of two, which needs no product.
define ptx_kernel void @wide_product(ptr byval(i64) %divisor, i64 %x, ptr %p) {
; CHECK-LABEL: define {{.*}}@wide_product(
; CHECK-NOT: mulhi
; CHECK: br i1
; CHECK: %high = call i64 @llvm.nvvm.mulhi.ull
; CHECK: phi i64 [ %x, {{.*}} ], [ %high,
  %multiplier = load i64, ptr %divisor
  %isPowerOfTwo = icmp eq i64 %multiplier, 0
  %high = call i64 @llvm.nvvm.mulhi.ull(i64 %x, i64 %multiplier)
  %quotient = select i1 %isPowerOfTwo, i64 %x, i64 %high
  store i64 %quotient, ptr %p
  ret void
}

; Negative: threads may disagree about a multiplier in memory.
define ptx_kernel void @divergent_product(ptr %divisors, i64 %x, ptr %p) {
; CHECK-LABEL: define {{.*}}@divergent_product(
; CHECK: select i1
  %multiplier = load i64, ptr %divisors
  %isPowerOfTwo = icmp eq i64 %multiplier, 0
  %high = call i64 @llvm.nvvm.mulhi.ull(i64 %x, i64 %multiplier)
  %quotient = select i1 %isPowerOfTwo, i64 %x, i64 %high
  store i64 %quotient, ptr %p
  ret void
}
