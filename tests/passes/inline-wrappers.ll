; RUN: %opt -passes=reedcc-inline-wrappers -S %s | FileCheck %s --implicit-check-not=@inner --implicit-check-not=@outer

target triple = "nvptx64-nvidia-cuda"

define internal i32 @inner(i32 %x) {
  %sum = add i32 %x, 1
  ret i32 %sum
}

define internal i32 @outer(i32 %x) {
  %sum = call i32 @inner(i32 %x)
  ret i32 %sum
}

; Positive: both layers are straight-line code, and go once they are inlined.
define ptx_kernel void @layers(i32 %x) {
; CHECK-LABEL: define {{.*}}@layers(
; CHECK-NEXT: add i32 %x, 1
  call i32 @outer(i32 %x)
  ret void
}

define void @plain() {
  ret void
}

define void @forbidden() noinline {
  ret void
}

define weak void @replaceable() {
  ret void
}

define void @restricted(ptr noalias %p) {
  ret void
}

define void @copies(ptr byval([4 x i32]) %s) {
  ret void
}

define void @recursive() {
  call void @recursive()
  ret void
}

; Negative: the program forbids it, or the linker may choose another body.
define ptx_kernel void @not_allowed() {
; CHECK-LABEL: define {{.*}}@not_allowed(
; CHECK: call void @forbidden()
; CHECK: call void @plain()
; CHECK: call void @replaceable()
  call void @forbidden()
  call void @plain() noinline
  call void @replaceable()
  ret void
}

; Negative: other passes must see these first, and recursion has no end.
define ptx_kernel void @not_yet(ptr %p) {
; CHECK-LABEL: define {{.*}}@not_yet(
; CHECK: call void @restricted(ptr %p)
; CHECK: call void @copies(ptr byval([4 x i32]) %p)
; CHECK: call void @recursive()
  call void @restricted(ptr %p)
  call void @copies(ptr byval([4 x i32]) %p)
  call void @recursive()
  ret void
}

; Negative: the caller is not to be optimised.
define ptx_kernel void @debug() noinline optnone {
; CHECK-LABEL: define {{.*}}@debug(
; CHECK: call void @plain()
  call void @plain()
  ret void
}
