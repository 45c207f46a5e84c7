; RUN: %opt -passes=reedcc-load-before-branch -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the arm needs the first load, so the second joins it.
define ptx_kernel void @waits(i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@waits(
; CHECK: %late = load
; CHECK-NEXT: br i1 %c
entry:
  %a = load float, ptr %p
  br i1 %c, label %arm, label %join
arm:
  %b = fmul float %a, %a
  br label %join
join:
  %i = phi i64 [ 2, %entry ], [ 3, %arm ]
  %address = getelementptr float, ptr %p, i64 1
  %late = load float, ptr %address
  ret void
exit:
  ret void
}

; Negative: the arm may change what is loaded.
define ptx_kernel void @stores(i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@stores(
; CHECK: join:
; CHECK: %late = load
entry:
  %a = load float, ptr %p
  br i1 %c, label %arm, label %join
arm:
  store float %a, ptr %p
  br label %join
join:
  %i = phi i64 [ 2, %entry ], [ 3, %arm ]
  %address = getelementptr float, ptr %p, i64 1
  %late = load float, ptr %address
  ret void
exit:
  ret void
}

; Negative: one path never reaches the load.
define ptx_kernel void @leaves(i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@leaves(
; CHECK: join:
; CHECK: %late = load
entry:
  %a = load float, ptr %p
  br i1 %c, label %arm, label %join
arm:
  %b = fmul float %a, %a
  br i1 %c, label %join, label %exit
join:
  %i = phi i64 [ 2, %entry ], [ 3, %arm ]
  %address = getelementptr float, ptr %p, i64 1
  %late = load float, ptr %address
  ret void
exit:
  ret void
}

; Negative: the address depends on the branch.
define ptx_kernel void @chosen(i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@chosen(
; CHECK: join:
; CHECK: %late = load
entry:
  %a = load float, ptr %p
  br i1 %c, label %arm, label %join
arm:
  %b = fmul float %a, %a
  br label %join
join:
  %i = phi i64 [ 2, %entry ], [ 3, %arm ]
  %address = getelementptr float, ptr %p, i64 %i
  %late = load float, ptr %address
  ret void
exit:
  ret void
}

; Negative: nothing waits in between.
define ptx_kernel void @idle(i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@idle(
; CHECK: join:
; CHECK: %late = load
entry:
  %a = load float, ptr %p
  br i1 %c, label %arm, label %join
arm:
  br label %join
join:
  %i = phi i64 [ 2, %entry ], [ 3, %arm ]
  %address = getelementptr float, ptr %p, i64 1
  %late = load float, ptr %address
  ret void
exit:
  ret void
}
