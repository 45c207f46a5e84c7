; RUN: %opt -passes=reedcc-expose-parameter-addresses -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the address of a member is compared.
define ptx_kernel void @compared(ptr byval([4 x i32]) %s, ptr %out) {
; CHECK-LABEL: define {{.*}}@compared(
; CHECK: [[NUMBER:%.+]] = ptrtoint ptr %member to i64
; CHECK: [[ADDRESS:%.+]] = inttoptr i64 [[NUMBER]] to ptr
; CHECK: icmp eq ptr [[ADDRESS]], %out
  %member = getelementptr i8, ptr %s, i64 4
  %same = icmp eq ptr %member, %out
  store i1 %same, ptr %out
  ret void
}

; Positive: the back end would not see what becomes of a frozen address.
define ptx_kernel void @frozen(ptr byval([4 x i32]) %s) {
; CHECK-LABEL: define {{.*}}@frozen(
; CHECK: ptrtoint ptr %s
  %same = freeze ptr %s
  store i32 0, ptr %same
  ret void
}

; Negative: the parameter is only read, and the pointer that is compared is another.
define ptx_kernel void @read(ptr byval([4 x i32]) %s, ptr %out) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK-NOT: ptrtoint
; CHECK: ret void
  %pointer = load ptr, ptr %s
  %same = icmp eq ptr %pointer, %out
  store i1 %same, ptr %out
  ret void
}
