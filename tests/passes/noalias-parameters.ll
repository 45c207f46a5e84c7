; RUN: %opt -passes=reedcc-noalias-parameters -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: nothing else can point to a kernel's by-value parameter.
define ptx_kernel void @by_value(ptr byval([4 x i32]) %s) {
; CHECK-LABEL: define {{.*}}@by_value(
; CHECK-SAME: ptr noalias byval([4 x i32]) %s
  ret void
}

; Negative: pointers may overlap.
define ptx_kernel void @pointers(ptr %a, ptr %b) {
; CHECK-LABEL: define {{.*}}@pointers(
; CHECK-NOT: noalias
; CHECK: ret void
  ret void
}

; Negative: only a launch makes that promise.
define void @function(ptr byval([4 x i32]) %s) {
; CHECK-LABEL: define {{.*}}@function(
; CHECK-NOT: noalias
; CHECK: ret void
  ret void
}
