; RUN: %opt -passes='reedcc-keep-null-tests,function(instsimplify)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a reference may have been made from a null pointer.
define i1 @parameter(ptr nonnull align 4 dereferenceable(4) %r) {
; CHECK-LABEL: define {{.*}}@parameter(
; CHECK-SAME: ptr align 4 dereferenceable_or_null(4) %r
; CHECK-NEXT: icmp eq ptr %r, null
  %absent = icmp eq ptr %r, null
  ret i1 %absent
}

; Positive: also one that a call returns, or that a member holds.
define i1 @others(ptr %function, ptr %object) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: icmp eq ptr %returned, null
; CHECK: icmp eq ptr %member, null
  %returned = call nonnull dereferenceable(4) ptr %function()
  %first = icmp eq ptr %returned, null
  %member = load ptr, ptr %object, !nonnull !{}
  %second = icmp eq ptr %member, null
  %either = or i1 %first, %second
  ret i1 %either
}

; Negative: a local variable is never null.
define i1 @local() {
; CHECK-LABEL: define {{.*}}@local(
; CHECK: ret i1 false
  %variable = alloca i32
  %absent = icmp eq ptr %variable, null
  ret i1 %absent
}
