; RUN: printf 'at_risk\ngr_u00f6_u00dfe\n' > %t
; RUN: %opt -passes=reedcc-isolate-kernels -reedcc-untuned-kernels=%t -reedcc-only-untuned -S %s | FileCheck %s
; RUN: %opt -passes=reedcc-isolate-kernels -reedcc-untuned-kernels=%t -S %s | FileCheck %s --check-prefix=WHOLE

target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @helper
define internal void @helper(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; Positive: a kernel that is not listed is emptied, and what only it called is gone.
define ptx_kernel void @other(ptr %p) {
; CHECK-LABEL: define {{.*}}@other(
; CHECK-NEXT: ret void
  call void @helper(ptr %p)
  ret void
}

; Negative: the listed kernels stay. The list has their names as ptxas saw them.
define ptx_kernel void @at_risk(ptr %p) {
; CHECK: store i32 2
  store i32 2, ptr %p
  ret void
}

define ptx_kernel void @"größe"(ptr %p) {
; CHECK: store i32 3
  store i32 3, ptr %p
  ret void
}

; Negative: this compilation is for use, not for measuring.
; WHOLE: call void @helper(
