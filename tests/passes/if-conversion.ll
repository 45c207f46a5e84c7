; RUN: %opt -passes=reedcc-if-conversion -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: every arm is cheap and harmless. The inner test counts only where the outer one fails.
define i32 @chain(i1 %a, i1 %b, i32 %x) {
; CHECK-LABEL: define {{.*}}@chain(
; CHECK: [[INNER:%.*]] = select i1 %b, i32 %arm, i32 2
; CHECK-NEXT: select i1 %a, i32 1, i32 [[INNER]]
; CHECK-NEXT: br label %join
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = add i32 %x, 5
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ %arm, %then ], [ 2, %else ]
  ret i32 %chosen
}

; Negative: the division may trap.
define i32 @division(i1 %a, i1 %b, i32 %x) {
; CHECK-LABEL: define {{.*}}@division(
; CHECK-NOT: select
; CHECK: ret i32
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = udiv i32 5, %x
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ %arm, %then ], [ 2, %else ]
  ret i32 %chosen
}

; Negative: the arm reads memory, even though that is safe.
define i32 @load(i1 %a, i1 %b, ptr align 4 dereferenceable(4) %p) {
; CHECK-LABEL: define {{.*}}@load(
; CHECK-NOT: select
; CHECK: ret i32
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = load i32, ptr %p
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ %arm, %then ], [ 2, %else ]
  ret i32 %chosen
}

; Negative: the arm has a side effect.
define i32 @effect(i1 %a, i1 %b) {
; CHECK-LABEL: define {{.*}}@effect(
; CHECK-NOT: select
; CHECK: ret i32
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = call i32 asm sideeffect "", "=r"()
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ %arm, %then ], [ 2, %else ]
  ret i32 %chosen
}

; Negative: double precision is too slow to do in vain.
define double @doubles(i1 %a, i1 %b, double %x) {
; CHECK-LABEL: define {{.*}}@doubles(
; CHECK-NOT: select
; CHECK: ret double
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = fadd double %x, 5.0
  br label %join
join:
  %chosen = phi double [ 1.0, %entry ], [ %arm, %then ], [ 2.0, %else ]
  ret double %chosen
}

; Negative: libdevice branches to rare cases.
define i32 @__nv_special(i1 %a, i1 %b, i32 %x) {
; CHECK-LABEL: define {{.*}}@__nv_special(
; CHECK-NOT: select
; CHECK: ret i32
entry:
  br i1 %a, label %join, label %else
else:
  br i1 %b, label %then, label %join
then:
  %arm = add i32 %x, 5
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ %arm, %then ], [ 2, %else ]
  ret i32 %chosen
}

; Positive: the inner `if` goes, though the arm that loads ends in the same block and must stay.
define i32 @beside_a_load(i1 %a, i1 %b, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@beside_a_load(
; CHECK: br i1 %a
; CHECK: select i1 %b, i32 %next, i32 %x
entry:
  br i1 %a, label %loads, label %else
loads:
  %loaded = load i32, ptr %p
  br label %join
else:
  br i1 %b, label %then, label %join
then:
  %next = add i32 %x, 1
  br label %join
join:
  %chosen = phi i32 [ %loaded, %loads ], [ %next, %then ], [ %x, %else ]
  ret i32 %chosen
}
