; RUN: %opt -passes=reedcc-freeze-shifts -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Positive: inlining may make the amount 32.
define i32 @mask(i32 %n) {
; CHECK-LABEL: define {{.*}}@mask(
; CHECK: [[FROZEN:%.*]] = freeze i32 %bit, !reedcc.temporary
; CHECK-NEXT: sub i32 [[FROZEN]], 1
  %bit = shl i32 1, %n
  %mask = sub i32 %bit, 1
  ret i32 %mask
}

; Negative: the amount is below the width, or comes from memory.
define i32 @harmless(i32 %n, ptr %p) {
; CHECK-LABEL: define {{.*}}@harmless(
; CHECK-NOT: freeze
; CHECK: ret i32
  %small = and i32 %n, 31
  %bit = shl i32 1, %small
  %loaded = load i32, ptr %p
  %result = lshr i32 %bit, %loaded
  ret i32 %result
}

; Negative: the pair becomes one instruction, which is right for any amount.
define i32 @rotate(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@rotate(
; CHECK-NOT: freeze
; CHECK: ret i32
  %rest = sub i32 32, %n
  %high = shl i32 %x, %n
  %low = lshr i32 %x, %rest
  %result = or i32 %high, %low
  ret i32 %result
}

; Negative: nothing calls this, so it is not inlined.
define i32 @uncalled(i32 %n) {
; CHECK-LABEL: define {{.*}}@uncalled(
; CHECK-NOT: freeze
; CHECK: ret i32
  %bit = shl i32 1, %n
  ret i32 %bit
}

define void @caller(ptr %p) {
  call i32 @mask(i32 32)
  call i32 @harmless(i32 32, ptr %p)
  call i32 @rotate(i32 1, i32 32)
  ret void
}
