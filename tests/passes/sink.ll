; RUN: %opt -passes=reedcc-sink -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(i32)

; Positive: only one arm needs the product.
define void @one_arm(i32 %a, i32 %b, i1 %c) {
; CHECK-LABEL: define {{.*}}@one_arm(
; CHECK: arm:
; CHECK-NEXT: %x = mul i32 %a, %b
entry:
  %x = mul i32 %a, %b
  br i1 %c, label %arm, label %exit
arm:
  call void @use(i32 %x)
  br label %exit
exit:
  ret void
}

; Negative: both terms would stay live in place of their sum.
define void @two_for_one(i32 %a, i32 %b, i1 %c) {
; CHECK-LABEL: define {{.*}}@two_for_one(
; CHECK-NEXT: entry:
; CHECK-NEXT: %x = add i32 %a, %b
entry:
  %x = add i32 %a, %b
  br i1 %c, label %arm, label %exit
arm:
  call void @use(i32 0)
  br label %exit
exit:
  call void @use(i32 %x)
  ret void
}

; Negative: the memory may change on the way.
define void @load(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@load(
; CHECK-NEXT: entry:
; CHECK-NEXT: %x = load i32, ptr %p
entry:
  %x = load i32, ptr %p
  store i32 0, ptr %p
  br i1 %c, label %arm, label %exit
arm:
  call void @use(i32 %x)
  br label %exit
exit:
  ret void
}

; Negative: in the loop it would be computed many times.
define void @into_loop(i32 %a, i1 %c) {
; CHECK-LABEL: define {{.*}}@into_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT: %x = mul i32 %a, %a
entry:
  %x = mul i32 %a, %a
  br label %loop
loop:
  call void @use(i32 %x)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Positive: one case in thirteen needs the product, so it returns to the loop.
define void @rare_case(i32 %a, ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@rare_case(
; CHECK: rare:
; CHECK-NEXT: %x = mul i32 %a, %a
entry:
  %x = mul i32 %a, %a
  br label %loop
loop:
  %kind = load volatile i32, ptr %p
  switch i32 %kind, label %latch [
    i32 0, label %rare
    i32 1, label %common
    i32 2, label %common
    i32 3, label %common
    i32 4, label %common
    i32 5, label %common
    i32 6, label %common
    i32 7, label %common
    i32 8, label %common
    i32 9, label %common
    i32 10, label %common
    i32 11, label %common
    i32 12, label %common
  ]
rare:
  call void @use(i32 %x)
  br label %latch
common:
  call void @use(i32 0)
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
