; RUN: %opt -passes=reedcc-bypass-slow-divrem -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: both results are wanted. The dividend is frozen for the branch, and the long way keeps
; its sign.
define i64 @pair(i64 %n, i64 %d) {
; CHECK-LABEL: define {{.*}}@pair(
; CHECK: [[N:%.*]] = freeze i64 %n
; CHECK-NEXT: [[BOTH:%.*]] = or i64 [[N]], %d
; CHECK-NEXT: lshr i64 [[BOTH]], 32
; CHECK: br i1
; CHECK: udiv i32
; CHECK: urem i32
; CHECK: br label
; CHECK: sdiv i64
; CHECK-NEXT: srem i64
; CHECK-COUNT-2: phi i64
  %quotient = sdiv i64 %n, %d
  %remainder = srem i64 %n, %d
  %sum = add i64 %quotient, %remainder
  ret i64 %sum
}

; Negative: the two differ in sign.
define void @signs(i64 %n, i64 %d) {
; CHECK-LABEL: define {{.*}}@signs(
; CHECK-NOT: br i1
; CHECK: ret void
  %quotient = sdiv i64 %n, %d
  %remainder = urem i64 %n, %d
  ret void
}

; Negative: they differ in the divisor, so the later may be undefined where the earlier is not.
define void @divisors(i64 %n, i64 %d, i64 %e) {
; CHECK-LABEL: define {{.*}}@divisors(
; CHECK-NOT: br i1
; CHECK: ret void
  %quotient = udiv i64 %n, %d
  %remainder = urem i64 %n, %e
  ret void
}

; Negative: division by a constant is a multiplication.
define void @constant(i64 %n) {
; CHECK-LABEL: define {{.*}}@constant(
; CHECK-NOT: br i1
; CHECK: ret void
  %quotient = udiv i64 %n, 7
  %remainder = urem i64 %n, 7
  ret void
}
