; RUN: %opt -passes=reedcc-widen-copies -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: each 16 aligned bytes are one access, and all are loaded first.
define void @copy(ptr %to, ptr %from) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK-COUNT-2: load <4 x i32>, ptr {{.*}}, align 16
; CHECK-COUNT-2: store <4 x i32> {{.*}}, align 16
; CHECK-NEXT: ret void
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
  ret void
}

; Positive: a fill is one too, and stays volatile.
define void @fill(ptr %to) {
; CHECK-LABEL: define {{.*}}@fill(
; CHECK: store volatile <4 x i32> splat (i32 16843009)
  call void @llvm.memset(ptr align 16 %to, i8 1, i64 16, i1 true)
  ret void
}

; Negative: one side is not aligned.
define void @unaligned(ptr %to, ptr %from) {
; CHECK-LABEL: define {{.*}}@unaligned(
; CHECK-NOT: <4 x i32>
; CHECK: ret void
  call void @llvm.memcpy(ptr align 8 %to, ptr align 16 %from, i64 16, i1 false)
  call void @llvm.memcpy(ptr align 16 %to, ptr align 8 %from, i64 16, i1 false)
  ret void
}

; Negative: the length is uneven, long or unknown, or the byte is unknown.
define void @other_lengths(ptr %to, ptr %from, i64 %n, i8 %byte) {
; CHECK-LABEL: define {{.*}}@other_lengths(
; CHECK-NOT: <4 x i32>
; CHECK: ret void
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 24, i1 false)
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 272, i1 false)
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 %n, i1 false)
  call void @llvm.memset(ptr align 16 %to, i8 %byte, i64 16, i1 false)
  ret void
}
