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
