; RUN: %opt -passes=reedcc-load-before-copying -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a window may be moved within itself.
define void @may_overlap(ptr %to, ptr %from) {
; CHECK-LABEL: define {{.*}}@may_overlap(
; CHECK: @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 6, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %from, i64 6, i1 false)
  ret void
}

; Negative: nvcc copies these upwards in a loop.
define void @looped(ptr %to, ptr %from, i64 %n) {
; CHECK-LABEL: define {{.*}}@looped(
; CHECK-NOT: memmove
; CHECK: ret void
  call void @llvm.memcpy(ptr %to, ptr %from, i64 128, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}

; Negative: different objects cannot overlap.
define ptx_kernel void @apart(ptr %from) {
; CHECK-LABEL: define {{.*}}@apart(
; CHECK-NOT: memmove
; CHECK: ret void
  %to = alloca [6 x i8]
  call void @llvm.memcpy(ptr %to, ptr %from, i64 6, i1 false)
  ret void
}
