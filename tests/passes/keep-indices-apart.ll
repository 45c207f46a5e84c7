; RUN: %opt -passes=reedcc-keep-indices-apart -S %s | FileCheck %s
; RUN: %opt -passes=reedcc-keep-indices-apart,load-store-vectorizer -S %s | FileCheck %s --check-prefix=MERGED

target triple = "nvptx64-nvidia-cuda"

declare void @may_not_return()

; Positive: one index, and elements of 8 and of 4 bytes.
; MERGED-LABEL: @two_strides(
; MERGED-COUNT-2: load i32
define i32 @two_strides(ptr addrspace(1) %p, i32 %y) {
; CHECK-LABEL: define {{.*}}@two_strides(
; CHECK: freeze i32 %x
  %x = add i32 %y, 5
  %index = zext i32 %x to i64
  %a = getelementptr inbounds i64, ptr addrspace(1) %p, i64 %index
  %b = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %index
  %first = load i32, ptr addrspace(1) %a, align 8
  %second = load i32, ptr addrspace(1) %b, align 4
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; Positive: 2^30 elements are 2^32 bytes, which is zero in 32 bits.
; MERGED-LABEL: @far_apart(
; MERGED-COUNT-2: load i32
define i32 @far_apart(ptr addrspace(1) %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@far_apart(
; CHECK: freeze i32 %far
  call void @may_not_return()
  %far = add nsw i32 %x, 1073741824
  %low = sext i32 %x to i64
  %high = sext i32 %far to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %low
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %high
  %first = load i32, ptr addrspace(1) %a, align 8
  %second = load i32, ptr addrspace(1) %b, align 4
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; Positive: for x = 254 the indices are 0 and 255.
; MERGED-LABEL: @upper_wraps(
; MERGED-COUNT-2: load i32
define i32 @upper_wraps(ptr addrspace(1) %p, i8 %x) {
; CHECK-LABEL: define {{.*}}@upper_wraps(
; CHECK: freeze i8 %upper
  %upper = add i8 %x, 2
  %lower = add nuw i8 %x, 1
  %high = zext i8 %upper to i64
  %low = zext i8 %lower to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %high
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %low
  %first = load i32, ptr addrspace(1) %a, align 4
  %second = load i32, ptr addrspace(1) %b, align 8
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; Positive: the 255 is no -1.
; MERGED-LABEL: @large_unsigned(
; MERGED-COUNT-2: load i32
define i32 @large_unsigned(ptr addrspace(1) %p, i8 %x) {
; CHECK-LABEL: define {{.*}}@large_unsigned(
; CHECK: freeze i8 %far
  call void @may_not_return()
  %far = add nuw i8 %x, 255
  %low = zext i8 %x to i64
  %high = zext i8 %far to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %low
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %high
  %first = load i32, ptr addrspace(1) %a, align 4
  %second = load i32, ptr addrspace(1) %b, align 8
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; Negative: these are adjacent, and become one access.
; MERGED-LABEL: @neighbours(
; MERGED: load <2 x i32>
define i32 @neighbours(ptr addrspace(1) %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@neighbours(
; CHECK-NOT: freeze
  %next = add nsw i32 %x, 1
  %low = sext i32 %x to i64
  %high = sext i32 %next to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %low
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %high
  %first = load i32, ptr addrspace(1) %a, align 8
  %second = load i32, ptr addrspace(1) %b, align 4
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; Negative: two strides, but the indices have nothing in common.
define i32 @unrelated(ptr addrspace(1) %p, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@unrelated(
; CHECK-NOT: freeze
  %one = zext i32 %x to i64
  %other = zext i32 %y to i64
  %a = getelementptr i64, ptr addrspace(1) %p, i64 %one
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %other
  %first = load i32, ptr addrspace(1) %a, align 8
  %second = load i32, ptr addrspace(1) %b, align 4
  %difference = sub i32 %first, %second
  ret i32 %difference
}
