; RUN: %opt -passes=reedcc-mark-divisions -S %s -reedcc-division=full | FileCheck %s --check-prefixes=CHECK,FULL
; RUN: %opt -passes=reedcc-mark-divisions -S %s -reedcc-division=approximate | FileCheck %s --check-prefixes=CHECK,APPROXIMATE
; RUN: %opt -passes=reedcc-mark-divisions -S %s | FileCheck %s --check-prefix=PRECISE

target triple = "nvptx64-nvidia-cuda"

; Positive: the source divides floats. An approximate quotient is settled at once, lest it be folded
; exactly.
define void @floats(float %a, float %b) {
; CHECK-LABEL: define {{.*}}@floats(
; FULL: fdiv afn float %a, %b
; APPROXIMATE: call float @llvm.nvvm.div.approx.f(float %a, float %b)
; CHECK: %reciprocal = fdiv afn float 1.0
  %quotient = fdiv float %a, %b
  %reciprocal = fdiv float 1.0, %b
  ret void
}

; Negative: the flags do not apply to doubles.
define void @doubles(double %a, double %b) {
; CHECK-LABEL: define {{.*}}@doubles(
; CHECK: %quotient = fdiv double %a, %b
  %quotient = fdiv double %a, %b
  ret void
}

; Negative: without them all divisions are exact.
; PRECISE: %quotient = fdiv float %a, %b
; PRECISE: %reciprocal = fdiv float 1.0
