; RUN: %opt -passes=reedcc-split-long-copies -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the less aligned side sets the width, and the end takes narrower pieces.
define void @copy(ptr %to, ptr %from) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK-COUNT-8: load <2 x i32>, ptr {{.*}}, align 8
; CHECK-COUNT-8: store <2 x i32> {{.*}}, align 8
; CHECK: load i32
; CHECK: load i8
; CHECK: [[WORD:%.*]] = getelementptr inbounds i8, ptr %to, i64 64
; CHECK-NEXT: store i32 {{.*}}, ptr [[WORD]], align 4
; CHECK-NEXT: [[BYTE:%.*]] = getelementptr inbounds i8, ptr %to, i64 68
; CHECK-NEXT: store i8 {{.*}}, ptr [[BYTE]], align 1
; CHECK-NEXT: ret void
  call void @llvm.memcpy(ptr align 16 %to, ptr align 8 %from, i64 69, i1 false)
  ret void
}

; Positive: a move loads all before it stores any.
define void @move(ptr %to, ptr %from) {
; CHECK-LABEL: define {{.*}}@move(
; CHECK-COUNT-5: load <4 x i32>
; CHECK-COUNT-5: store <4 x i32>
  call void @llvm.memmove(ptr align 16 %to, ptr align 16 %from, i64 80, i1 false)
  ret void
}

; Positive: a long fill is a loop of 15 groups and a rest, and stays volatile.
define void @fill(ptr %to) {
; CHECK-LABEL: define {{.*}}@fill(
; CHECK-COUNT-4: store volatile <4 x i32> splat (i32 117901063)
; CHECK: icmp eq i64 {{.*}}, 15
; CHECK: [[REST:%.*]] = getelementptr inbounds i8, ptr %to, i64 960
; CHECK-NEXT: store volatile i16 1799, ptr [[REST]]
; CHECK-NEXT: ret void
  call void @llvm.memset(ptr align 16 %to, i8 7, i64 962, i1 true)
  ret void
}

; Negative: one is short, one unaligned, one of unknown length, and one would not fit in registers.
define void @others(ptr %to, ptr %from, i64 %length) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK-NOT: store
  call void @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i64 64, i1 false)
  call void @llvm.memcpy(ptr align 4 %to, ptr %from, i64 200, i1 false)
  call void @llvm.memset(ptr align 4 %to, i8 0, i64 %length, i1 false)
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %from, i64 200, i1 false)
  ret void
}
