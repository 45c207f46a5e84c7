; RUN: %opt -passes=reedcc-shift-high-halves -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the high half of a computed number is taken by a shift, and extended as before.
define i64 @sum(i64 %x, i64 %y) {
; CHECK-LABEL: define {{.*}}@sum(
; CHECK: [[HIGH:%.*]] = call i32 asm "{{.*}}shr.u64{{.*}}"(i64 %sum)
; CHECK-NEXT: sext i32 [[HIGH]] to i64
  %sum = add i64 %x, %y
  %high = ashr i64 %sum, 32
  ret i64 %high
}

; Positive: that of a product of two words is one instruction.
define i64 @product(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@product(
; CHECK: [[HIGH:%.*]] = call i32 @llvm.nvvm.mulhi.ui(
; CHECK-NEXT: zext i32 [[HIGH]] to i64
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %high = lshr i64 %product, 32
  ret i64 %high
}

; Negative: a factor is wider than mulhi takes.
define i64 @wide_factor(i32 %a, i64 %y) {
; CHECK-LABEL: define {{.*}}@wide_factor(
; CHECK-NOT: mulhi
; CHECK: shr.u64
  %x = zext i32 %a to i64
  %product = mul i64 %x, %y
  %high = lshr i64 %product, 32
  ret i64 %high
}

; Negative: another distance takes no half, and a parameter has no arithmetic to reorder.
define void @others(i64 %x) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: %more = lshr i64 %sum, 31
; CHECK: %high = lshr i64 %x, 32
  %sum = add i64 %x, 1
  %more = lshr i64 %sum, 31
  %high = lshr i64 %x, 32
  ret void
}
