; RUN: echo at_risk > %t
; RUN: %opt -passes='reedcc-exempt-kernels,reedcc-form-sad' -reedcc-untuned-kernels=%t -S %s | FileCheck %s
; RUN: %opt -passes=reedcc-exempt-kernels -S %s | FileCheck %s --check-prefix=NO-LIST --implicit-check-not=reedcc-untuned
; RUN: echo folds > %t
; RUN: %opt -passes='default<O3>' -reedcc-untuned-kernels=%t -S %s | FileCheck %s --check-prefix=FOLDED

target triple = "nvptx64-nvidia-cuda"

define weak void @replaceable() {
  ret void
}

; Negative: other kernels keep the tuned function.
define i32 @distance(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@distance(
; CHECK: @llvm.nvvm.sad.i
  %difference = sub nsw i32 %a, %b
  %distance = call i32 @llvm.abs.i32(i32 %difference, i1 true)
  ret i32 %distance
}

define ptx_kernel void @other(i32 %a) {
; CHECK-LABEL: define {{.*}}@other(
; CHECK-SAME: {{\) \{$}}
; CHECK-NEXT: call i32 @distance(
  call i32 @distance(i32 %a, i32 1)
  ret void
}

; Positive: the listed kernel calls an untuned clone. Addresses stay, as do calls that the linker
; may redirect.
define ptx_kernel void @at_risk(i32 %a, ptr %p) {
; CHECK-LABEL: define {{.*}}@at_risk(
; CHECK-SAME: #[[UNTUNED:[0-9]+]]
; CHECK-NEXT: call i32 @[[CLONE:distance[^(]+]](
; CHECK-NEXT: store ptr @distance,
; CHECK-NEXT: call void @replaceable()
  call i32 @distance(i32 %a, i32 1)
  store ptr @distance, ptr %p
  call void @replaceable()
  ret void
}

; Negative: the result may not change: exp(3) is folded as in any kernel, though a clone has another
; name.
; FOLDED: store double 0x403415E5BF6FB106
define internal double @__nv_exp(double %x) {
  ret double %x
}

define ptx_kernel void @folds(ptr %p) {
  %power = call double @__nv_exp(double 3.0)
  store double %power, ptr %p
  ret void
}

; CHECK: define internal i32 @[[CLONE]]({{.*}}) #[[UNTUNED]]
; CHECK: call i32 @llvm.abs
; CHECK: #[[UNTUNED]] = { "reedcc-untuned" }

; Negative: no kernel is listed.
; NO-LIST: call i32 @distance(
; NO-LIST: call i32 @distance(

!reedcc.unit = !{}
