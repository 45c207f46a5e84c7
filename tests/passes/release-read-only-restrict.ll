; RUN: %opt -passes=reedcc-release-read-only-restrict -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @reads(ptr readonly captures(none))
declare void @keeps(ptr readonly)

; Positive: every use only reads.
define ptx_kernel void @read(ptr noalias %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK-NOT: fake.use
; CHECK: ret void
  call void (...) @llvm.fake.use(ptr %p)
  %second = getelementptr i32, ptr %p, i64 1
  %either = select i1 %c, ptr %p, ptr %second
  %value = load i32, ptr %either
  %absent = icmp eq ptr %p, null
  call void @reads(ptr %p)
  ret void
}

; Negative: a derived pointer is written through.
define ptx_kernel void @written(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@written(
; CHECK: call void (...) @llvm.fake.use(ptr %p)
  call void (...) @llvm.fake.use(ptr %p)
  %second = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %second
  ret void
}

; Negative: the pointer is copied to memory, as into a view.
define ptx_kernel void @stored(ptr noalias %p, ptr %view) {
; CHECK-LABEL: define {{.*}}@stored(
; CHECK: call void (...) @llvm.fake.use(ptr %p)
  call void (...) @llvm.fake.use(ptr %p)
  store ptr %p, ptr %view
  ret void
}

; Negative: a callee may keep it.
define ptx_kernel void @captured(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@captured(
; CHECK: call void (...) @llvm.fake.use(ptr %p)
  call void (...) @llvm.fake.use(ptr %p)
  call void @keeps(ptr %p)
  ret void
}

; Negative: it becomes a number, as for inline PTX.
define ptx_kernel void @as_number(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@as_number(
; CHECK: call void (...) @llvm.fake.use(ptr %p)
  call void (...) @llvm.fake.use(ptr %p)
  %number = ptrtoint ptr %p to i64
  call void asm sideeffect "st.u32 [$0], 0;", "l"(i64 %number)
  ret void
}

; Negative: a volatile load waits for another's store.
define ptx_kernel void @polled(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@polled(
; CHECK: call void (...) @llvm.fake.use(ptr %p)
  call void (...) @llvm.fake.use(ptr %p)
  %flag = load volatile i32, ptr %p
  ret void
}
