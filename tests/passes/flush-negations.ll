; RUN: %opt -passes=reedcc-flush-negations -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the back end would flip the sign bit, and keep a subnormal.
define i32 @bits(float %x) "denormal-fp-math-f32"="preserve-sign" {
; CHECK-LABEL: define {{.*}}@bits(
; CHECK: [[NEGATED:%.*]] = call float asm "neg.ftz.f32 $0, $1;", "=f,f"(float %x)
; CHECK-NEXT: bitcast float [[NEGATED]] to i32
  %negated = fneg float %x
  %bits = bitcast float %negated to i32
  ret i32 %bits
}

; Negative: without -ftz subnormals stay.
define i32 @no_flushing(float %x) {
; CHECK-LABEL: define {{.*}}@no_flushing(
; CHECK-NOT: asm
; CHECK: ret i32
  %negated = fneg float %x
  %bits = bitcast float %negated to i32
  ret i32 %bits
}

; Negative: the back end is right for other uses, and doubles are never flushed.
define float @others(float %x, double %y) "denormal-fp-math-f32"="preserve-sign" {
; CHECK-LABEL: define {{.*}}@others(
; CHECK-NOT: asm
; CHECK: ret float
  %wide = fneg double %y
  %bits = bitcast double %wide to i64
  %negated = fneg float %x
  ret float %negated
}
