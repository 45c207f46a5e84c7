; RUN: %opt -passes=reedcc-form-min-max -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the larger one is kept.
define i32 @maximum(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@maximum(
; CHECK: call i32 @llvm.smax.i32(i32 %a, i32 %b)
entry:
  %test = icmp sgt i32 %a, %b
  br i1 %test, label %then, label %join
then:
  br label %join
join:
  %chosen = phi i32 [ %a, %then ], [ %b, %entry ]
  ret i32 %chosen
}

; Positive: the same test with the choice reversed keeps the smaller one, here without a sign.
define i32 @minimum(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@minimum(
; CHECK: call i32 @llvm.umin.i32(i32 %a, i32 %b)
entry:
  %test = icmp uge i32 %a, %b
  br i1 %test, label %then, label %join
then:
  br label %join
join:
  %chosen = phi i32 [ %b, %then ], [ %a, %entry ]
  ret i32 %chosen
}

; Negative: the choice is not between the two that were compared.
define i32 @third(i32 %a, i32 %b, i32 %c) {
; CHECK-LABEL: define {{.*}}@third(
; CHECK-NOT: @llvm.
; CHECK: ret i32
entry:
  %test = icmp sgt i32 %a, %b
  br i1 %test, label %then, label %join
then:
  br label %join
join:
  %chosen = phi i32 [ %c, %then ], [ %b, %entry ]
  ret i32 %chosen
}

; Negative: equality orders nothing.
define i32 @equality(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@equality(
; CHECK-NOT: @llvm.
; CHECK: ret i32
entry:
  %test = icmp ne i32 %a, %b
  br i1 %test, label %then, label %join
then:
  br label %join
join:
  %chosen = phi i32 [ %a, %then ], [ %b, %entry ]
  ret i32 %chosen
}

; Negative: pointers have no maximum.
define ptr @pointers(ptr %a, ptr %b) {
; CHECK-LABEL: define {{.*}}@pointers(
; CHECK-NOT: @llvm.
; CHECK: ret ptr
entry:
  %test = icmp ugt ptr %a, %b
  br i1 %test, label %then, label %join
then:
  br label %join
join:
  %chosen = phi ptr [ %a, %then ], [ %b, %entry ]
  ret ptr %chosen
}
