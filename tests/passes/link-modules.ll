; RUN: %opt -mtriple=nvptx64-nvidia-cuda -passes=reedcc-link-modules -reedcc-link-modules=%s -S /dev/null | FileCheck %s --check-prefixes=CHECK,PART
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -passes=reedcc-link-modules -reedcc-link-modules=%s -reedcc-whole-program -S /dev/null | FileCheck %s --check-prefixes=CHECK,WHOLE

target triple = "nvptx64-nvidia-cuda"

; Positive: the definitions arrive, used or not. In a whole program, what the host cannot name
; becomes private.
; WHOLE-DAG: @tile = internal addrspace(3) global
; WHOLE-DAG: define internal void @helper()
; PART-DAG: @tile = addrspace(3) global
; PART-DAG: define weak_odr void @helper()
@tile = addrspace(3) global i32 undef

define linkonce_odr void @helper() {
  ret void
}

; Negative: the host finds kernels and other variables by name.
; CHECK-DAG: @counter = addrspace(1) global i32 0
; CHECK-DAG: define weak_odr ptx_kernel void @instance()
@counter = addrspace(1) global i32 0

define linkonce_odr ptx_kernel void @instance() {
  ret void
}
