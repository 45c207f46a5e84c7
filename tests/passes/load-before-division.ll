; RUN: %opt -passes=reedcc-load-before-division -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the load moves up, with its address arithmetic.
define ptx_kernel void @independent(ptr %p, i64 %i, float %x) {
; CHECK-LABEL: define {{.*}}@independent(
; CHECK-NEXT: %element = getelementptr
; CHECK-NEXT: %value = load
; CHECK-NEXT: fdiv
  %quotient = fdiv float 1.0, %x
  %element = getelementptr float, ptr %p, i64 %i
  %value = load float, ptr %element
  ret void
}

; Negative: a store lies between.
define ptx_kernel void @stored(ptr %p, ptr %q, float %x) {
; CHECK-LABEL: define {{.*}}@stored(
; CHECK: %quotient = fdiv float %x, %x
; CHECK: %value = load float, ptr %p
  %quotient = fdiv float %x, %x
  store float %quotient, ptr %q
  %value = load float, ptr %p
  ret void
}

; Negative: the address follows from the quotient.
define ptx_kernel void @dependent(ptr %p, float %x) {
; CHECK-LABEL: define {{.*}}@dependent(
; CHECK: %quotient = fdiv float %x, %x
; CHECK: %value = load float, ptr %element
  %quotient = fdiv float %x, %x
  %i = fptosi float %quotient to i64
  %element = getelementptr float, ptr %p, i64 %i
  %value = load float, ptr %element
  ret void
}

; Negative: the address arithmetic may trap.
define ptx_kernel void @traps(ptr %p, float %x, i64 %d) {
; CHECK-LABEL: define {{.*}}@traps(
; CHECK: %quotient = fdiv float %x, %x
; CHECK: %value = load float, ptr %element
  %quotient = fdiv float %x, %x
  %i = udiv i64 100, %d
  %element = getelementptr float, ptr %p, i64 %i
  %value = load float, ptr %element
  ret void
}

; Negative: the load is volatile.
define ptx_kernel void @volatile(ptr %p, float %x) {
; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: %quotient = fdiv float %x, %x
; CHECK: %value = load volatile float, ptr %p
  %quotient = fdiv float %x, %x
  %value = load volatile float, ptr %p
  ret void
}

; Negative: an approximate division is no branch.
define ptx_kernel void @approximate(ptr %p, float %x) {
; CHECK-LABEL: define {{.*}}@approximate(
; CHECK: %quotient = fdiv afn float %x, %x
; CHECK: %value = load float, ptr %p
  %quotient = fdiv afn float %x, %x
  %value = load float, ptr %p
  ret void
}
