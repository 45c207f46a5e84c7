; RUN: %opt -passes=reedcc-keep-index-wraps -S %s | FileCheck %s
; RUN: %opt -passes=reedcc-keep-index-wraps %s | llc -mcpu=sm_75 -O3 | FileCheck %s --check-prefix=PTX

target triple = "nvptx64-nvidia-cuda"

; Positive: for x = 127 the index is -126, so the 3 may not become an offset.
; PTX-LABEL: wraps(
; PTX-NOT: +12]
; PTX: ret;
define i32 @wraps(ptr %middle, i8 %x) {
; CHECK-LABEL: define {{.*}}@wraps(
; CHECK: getelementptr i32, ptr %middle
  %sum = add i8 %x, 3
  %index = sext i8 %sum to i64
  %element = getelementptr inbounds i32, ptr %middle, i64 %index
  %value = load i32, ptr %element
  ret i32 %value
}

; Positive: the address extends a narrow index itself.
define ptr @implicit(ptr %middle, i32 %x) {
; CHECK-LABEL: define {{.*}}@implicit(
; CHECK: getelementptr i32, ptr %middle
  %sum = add i32 %x, 3
  %element = getelementptr inbounds i32, ptr %middle, i32 %sum
  ret ptr %element
}

; Positive: a byte wraps round within reach of shared memory too.
define ptr addrspace(3) @shared_byte(ptr addrspace(3) %middle, i8 %x) {
; CHECK-LABEL: define {{.*}}@shared_byte(
; CHECK: getelementptr i32,
  %sum = add i8 %x, 3
  %element = getelementptr inbounds i32, ptr addrspace(3) %middle, i8 %sum
  ret ptr addrspace(3) %element
}

; Negative: an index of -2^31 lies outside shared memory.
define ptr addrspace(3) @shared_word(ptr addrspace(3) %middle, i32 %x) {
; CHECK-LABEL: define {{.*}}@shared_word(
; CHECK: %element = getelementptr inbounds i32, ptr addrspace(3) %middle, i32 %sum
  %sum = add i32 %x, 3
  %element = getelementptr inbounds i32, ptr addrspace(3) %middle, i32 %sum
  ret ptr addrspace(3) %element
}

; Negative: the sum cannot wrap round, or has the address's own width.
define void @harmless(ptr %middle, i32 %x, i64 %y) {
; CHECK-LABEL: define {{.*}}@harmless(
; CHECK: %signed = getelementptr inbounds i32, ptr %middle, i64 %index
; CHECK: %full = getelementptr inbounds i32, ptr %middle, i64 %wide
  %sum = add nsw i32 %x, 3
  %index = sext i32 %sum to i64
  %signed = getelementptr inbounds i32, ptr %middle, i64 %index
  %wide = add i64 %y, 3
  %full = getelementptr inbounds i32, ptr %middle, i64 %wide
  ret void
}
