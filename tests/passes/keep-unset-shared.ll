; RUN: %opt -passes='reedcc-keep-unset-shared,globalopt' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@shared = internal addrspace(3) global i32 undef
@global = internal addrspace(1) global i32 7

; Positive: shared memory holds some value, even if nothing sets it.
define i32 @unset() {
; CHECK-LABEL: define {{.*}}@unset(
; CHECK: %value = load i32, ptr addrspace(3) @shared
  %value = load i32, ptr addrspace(3) @shared
  ret i32 %value
}

; Negative: a global variable that nothing sets has its initial value.
define i32 @initialized() {
; CHECK-LABEL: define {{.*}}@initialized(
; CHECK: ret i32 7
  %value = load i32, ptr addrspace(1) @global
  ret i32 %value
}
