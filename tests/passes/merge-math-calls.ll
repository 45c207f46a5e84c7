; RUN: %opt -passes=reedcc-merge-math-calls -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare double @__nv_exp(double) convergent
declare double @__nv_frexp(double, ptr) convergent
declare double @exp(double) convergent

; Positive: the first call serves the second, and then the outer calls are equal too.
define double @repeated(double %x, i1 %more) {
; CHECK-LABEL: define {{.*}}@repeated(
; CHECK-COUNT-2: call double @__nv_exp
; CHECK-NOT: call
; CHECK: fadd double %first, %first
entry:
  %inner = call double @__nv_exp(double %x) convergent
  %first = call double @__nv_exp(double %inner) convergent
  br i1 %more, label %arm, label %exit
arm:
  %again = call double @__nv_exp(double %x) convergent
  %second = call double @__nv_exp(double %again) convergent
  %sum = fadd double %first, %second
  ret double %sum
exit:
  ret double %first
}

; Negative: one function writes through a pointer, and the other is not libdevice's.
define void @effects(double %x, ptr %exponent) {
; CHECK-LABEL: define {{.*}}@effects(
; CHECK-COUNT-2: call double @__nv_frexp
; CHECK-COUNT-2: call double @exp
  call double @__nv_frexp(double %x, ptr %exponent)
  call double @__nv_frexp(double %x, ptr %exponent)
  call double @exp(double %x)
  call double @exp(double %x)
  ret void
}
