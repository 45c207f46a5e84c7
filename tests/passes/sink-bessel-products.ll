; RUN: %opt -passes=reedcc-sink-bessel-products -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the back end fuses only within a block.
define double @__nv_y1(double %a, double %b) {
; CHECK-LABEL: define {{.*}}@__nv_y1(
; CHECK: end:
; CHECK: %product = fmul double %a, %b
; CHECK-NEXT: %sum = fadd
  %product = fmul double %a, %b
  br label %end
end:
  %scaled = fmul double %b, 0x3FE45F306DC9C883
  %sum = fadd double %product, %scaled
  ret double %sum
}

; Negative: the product has another use.
define double @__nv_yn(double %a, double %b, ptr %p) {
; CHECK-LABEL: define {{.*}}@__nv_yn(
; CHECK: %product = fmul double %a, %b
; CHECK: store double %product, ptr %p
  %product = fmul double %a, %b
  store double %product, ptr %p
  br label %end
end:
  %scaled = fmul double %b, 0x3FE45F306DC9C883
  %sum = fadd double %product, %scaled
  ret double %sum
}

; Negative: this is the program's own arithmetic.
define double @own(double %a, double %b) {
; CHECK-LABEL: define {{.*}}@own(
; CHECK: %product = fmul double %a, %b
; CHECK: br label %end
  %product = fmul double %a, %b
  br label %end
end:
  %scaled = fmul double %b, 0x3FE45F306DC9C883
  %sum = fadd double %product, %scaled
  ret double %sum
}
