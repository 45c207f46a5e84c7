; RUN: %opt -passes=reedcc-fill-unset-arrays -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)

; Positive: an element may be read before it is set.
define i32 @indexed(i64 %i) {
; CHECK-LABEL: define {{.*}}@indexed(
; CHECK: [[WORD:%.*]] = call noundef i32 asm "mov.b32 $0, 0; // unset"
; CHECK-NEXT: [[BYTE:%.*]] = trunc i32 [[WORD]] to i8
; CHECK-NEXT: @llvm.memset{{.*}}(ptr align 4 %a, i8 [[BYTE]], i64 16,
; CHECK-NEXT: store i32 1, ptr %a
  %a = alloca [4 x i32]
  store i32 1, ptr %a
  %element = getelementptr i32, ptr %a, i64 %i
  %value = load i32, ptr %element
  ret i32 %value
}

; Positive: an inlined array is unset whenever its life starts.
define void @inlined() {
; CHECK-LABEL: define {{.*}}@inlined(
; CHECK: @llvm.lifetime.start
; CHECK-NEXT: // unset
  %a = alloca [4 x i32]
  call void @llvm.lifetime.start(ptr %a)
  store i32 1, ptr %a
  ret void
}

; Negative: the program sets all of it.
define void @cleared() {
; CHECK-LABEL: define {{.*}}@cleared(
; CHECK-NOT: unset
; CHECK: ret void
  %a = alloca [4 x i32]
  call void @llvm.memset(ptr %a, i8 0, i64 16, i1 false)
  ret void
}

; Negative: an array that a call is given stays in memory.
define void @passed() {
; CHECK-LABEL: define {{.*}}@passed(
; CHECK-NOT: unset
; CHECK: ret void
  %a = alloca [4 x i32]
  %second = getelementptr i32, ptr %a, i64 1
  call void @use(ptr %second)
  ret void
}
