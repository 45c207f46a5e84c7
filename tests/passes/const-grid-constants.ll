; RUN: %opt -passes=reedcc-const-grid-constants -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)

define void @clear(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; Positive: the address of a const parameter may go to the hardware, which cannot read a local copy.
define ptx_kernel void @read(ptr byval([4 x i32]) "reedcc-const" %s, ptr %out) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK-SAME: "nvvm.grid_constant" "reedcc-const" %s
  call void @use(ptr %s)
  call void @llvm.memcpy(ptr %out, ptr %s, i64 16, i1 false)
  ret void
}

; Negative: the parameter is not const.
define ptx_kernel void @changeable(ptr byval([4 x i32]) %s) {
; CHECK-LABEL: define {{.*}}@changeable(
; CHECK-NOT: nvvm.grid_constant
; CHECK: ret void
  call void @use(ptr %s)
  ret void
}

; Negative: a cast lets the thread write to its copy.
define ptx_kernel void @stored(ptr byval([4 x i32]) "reedcc-const" %s) {
; CHECK-LABEL: define {{.*}}@stored(
; CHECK-NOT: nvvm.grid_constant
; CHECK: ret void
  %field = getelementptr i8, ptr %s, i64 4
  store i32 0, ptr %field
  ret void
}

; Negative: a callee does that.
define ptx_kernel void @stored_by_callee(ptr byval([4 x i32]) "reedcc-const" %s) {
; CHECK-LABEL: define {{.*}}@stored_by_callee(
; CHECK-NOT: nvvm.grid_constant
; CHECK: ret void
  call void @clear(ptr %s)
  ret void
}

; Negative: memset does that.
define ptx_kernel void @filled(ptr byval([4 x i32]) "reedcc-const" %s) {
; CHECK-LABEL: define {{.*}}@filled(
; CHECK-NOT: nvvm.grid_constant
; CHECK: ret void
  call void @llvm.memset(ptr %s, i8 0, i64 16, i1 false)
  ret void
}
