; RUN: %opt -passes=reedcc-alignment-versioning -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: four neighbours are one access if the array is aligned. The original body serves other
; launches.
define ptx_kernel void @neighbours(ptr %a, i64 %i) {
; CHECK-LABEL: define {{.*}}@neighbours(
; CHECK: [[LOW:%.*]] = ptrtoint ptr %a to i32
; CHECK-NEXT: and i32 [[LOW]], 15
; CHECK: br i1
; CHECK: store i32 0, ptr %first, align 16
; CHECK: ret void
; CHECK: store i32 0, ptr %{{.*}}, align 4
  %first = getelementptr [4 x i32], ptr %a, i64 %i
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Positive: a row's length that is fixed at the launch joins the test.
define ptx_kernel void @rows(ptr %a, i64 %width) {
; CHECK-LABEL: define {{.*}}@rows(
; CHECK-DAG: and i32 %{{.*}}, 15
; CHECK-DAG: and i32 %{{.*}}, 3
; CHECK: br i1
; CHECK: align 16
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = zext i32 %id to i64
  %start = mul i64 %row, %width
  %first = getelementptr i32, ptr %a, i64 %start
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Negative: no test with one result for the whole grid can align an index that differs by thread.
define ptx_kernel void @by_thread(ptr %a) {
; CHECK-LABEL: define {{.*}}@by_thread(
; CHECK-NOT: br i1
; CHECK: ret void
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = getelementptr i32, ptr %a, i32 %id
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Negative: nor a pointer from memory.
define ptx_kernel void @loaded(ptr %table) {
; CHECK-LABEL: define {{.*}}@loaded(
; CHECK-NOT: br i1
; CHECK: ret void
  %first = load ptr, ptr %table
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Negative: a function's parameter may differ by thread.
define void @function(ptr %first) {
; CHECK-LABEL: define {{.*}}@function(
; CHECK-NOT: br i1
; CHECK: ret void
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Negative: a second copy would define the label again.
define ptx_kernel void @labelled(ptr %first) {
; CHECK-LABEL: define {{.*}}@labelled(
; CHECK-NOT: br i1
; CHECK: ret void
  call void asm sideeffect "again: bra again;", ""()
  store i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store i32 3, ptr %fourth
  ret void
}

; Negative: volatile accesses are not merged.
define ptx_kernel void @volatile(ptr %first) {
; CHECK-LABEL: define {{.*}}@volatile(
; CHECK-NOT: br i1
; CHECK: ret void
  store volatile i32 0, ptr %first
  %second = getelementptr i8, ptr %first, i64 4
  store volatile i32 1, ptr %second
  %third = getelementptr i8, ptr %first, i64 8
  store volatile i32 2, ptr %third
  %fourth = getelementptr i8, ptr %first, i64 12
  store volatile i32 3, ptr %fourth
  ret void
}
