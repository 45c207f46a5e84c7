; RUN: (%opt -passes=reedcc-refuse-float128 -S %s 2>&1; echo "status $?") | FileCheck %s --implicit-check-not=error

target triple = "nvptx64-nvidia-cuda"

; Negative: a pointer to such a number, and an integer of its size, are harmless.
define ptr @points(ptr %p) {
  %bits = load i128, ptr %p
  %next = getelementptr fp128, ptr %p, i64 1
  ret ptr %next
}

; Positive: the back end would crash on this.
; CHECK: error: {{.*}} computes {{.*}}reedcc has no 128-bit floats in device code
; CHECK: status 1
define void @computes(ptr %p) {
  %x = load fp128, ptr %p
  %sum = fadd fp128 %x, %x
  ret void
}
