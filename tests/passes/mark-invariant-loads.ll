; RUN: %opt -passes=reedcc-mark-invariant-loads -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the kernel only reads this memory, and tests the address for its alignment.
define ptx_kernel void @read(ptr noalias %in, ptr %out, i64 %i) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK: load i32, ptr %element, {{.*}}!invariant.load
  %address = ptrtoint ptr %in to i64
  %low = and i64 %address, 15
  %aligned = icmp eq i64 %low, 0
  %element = getelementptr i32, ptr %in, i64 %i
  %x = load i32, ptr %element
  store i32 %x, ptr %out
  ret void
}

; Negative: one is written, one may be `%plain`, and one leaves as a number.
define ptx_kernel void @changing(ptr noalias %written, ptr noalias %in, ptr noalias %leaves, ptr %plain, i1 %c) {
; CHECK-LABEL: define {{.*}}@changing(
; CHECK-NOT: !invariant.load
  %x = load i32, ptr %written
  store i32 0, ptr %written
  %either = select i1 %c, ptr %in, ptr %plain
  %y = load i32, ptr %either
  %z = load i32, ptr %leaves
  %number = ptrtoint ptr %leaves to i64
  store i64 %number, ptr %plain
  ret void
}

; Negative: a device function's promise ends when it returns.
define i32 @helper(ptr noalias %in) {
; CHECK-LABEL: define {{.*}}@helper(
; CHECK-NOT: !invariant.load
; CHECK: ret i32
  %x = load i32, ptr %in
  ret i32 %x
}
