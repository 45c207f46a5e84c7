; RUN: %opt -passes=reedcc-thaw -S %s | FileCheck %s --check-prefixes=CHECK,DEVICE
; RUN: %opt -passes=reedcc-thaw -S %s -mtriple=x86_64-linux-gnu | FileCheck %s --check-prefixes=CHECK,HOST

target triple = "nvptx64-nvidia-cuda"

; Positive: the value has become poison, and is read as zero.
define i32 @poison() {
; CHECK-LABEL: define {{.*}}@poison(
; CHECK: ret i32 0
  %frozen = freeze i32 poison, !reedcc.temporary !{}
  ret i32 %frozen
}

; Positive: on the device only unrolling matters, which cannot make this amount a constant. On the
; host, inlining still can.
define i32 @by_parameter(i32 %n) {
; DEVICE: ret i32 %shifted
; HOST: ret i32 %frozen
  %shifted = shl i32 1, %n
  %frozen = freeze i32 %shifted, !reedcc.temporary !{}
  ret i32 %frozen
}

; Negative: unrolling may still make this amount a constant.
define i32 @by_counter(i32 %n) {
; DEVICE: ret i32 %frozen
; HOST: ret i32 %shifted
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %shifted = shl i32 1, %i
  %frozen = freeze i32 %shifted, !reedcc.temporary !{}
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %frozen
}

; Negative: a load may still be folded.
define i32 @loaded(ptr %p) {
; CHECK-LABEL: define {{.*}}@loaded(
; CHECK: ret i32 %frozen
  %value = load i32, ptr %p
  %frozen = freeze i32 %value, !reedcc.temporary !{}
  ret i32 %frozen
}

; Negative: this freeze is LLVM's own, and needed.
define i32 @unmarked(i32 %x) {
; CHECK-LABEL: define {{.*}}@unmarked(
; CHECK: ret i32 %frozen
  %frozen = freeze i32 %x
  ret i32 %frozen
}
