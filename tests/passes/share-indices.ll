; RUN: %opt -passes=reedcc-share-indices -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the next row lies 64 elements on, in the same array and in another.
define ptx_kernel void @next_row(ptr %a, ptr %b, i32 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@next_row(
; CHECK: [[SAME:%.*]] = getelementptr inbounds float, ptr %here, i64 64
; CHECK-NEXT: load float, ptr [[SAME]]
; CHECK-NEXT: [[START:%.*]] = getelementptr float, ptr %b, i64 %wide{{$}}
; CHECK-NEXT: [[OTHER:%.*]] = getelementptr float, ptr [[START]], i64 64
; CHECK-NEXT: store float %value, ptr [[OTHER]]
  %row = mul nsw i32 %i, 64
  %index = add nsw i32 %row, %j
  %wide = sext i32 %index to i64
  %here = getelementptr inbounds float, ptr %a, i64 %wide
  store float 0.0, ptr %here
  %next = add nsw i32 %i, 1
  %row2 = mul nsw i32 %next, 64
  %index2 = add nsw i32 %row2, %j
  %wide2 = sext i32 %index2 to i64
  %below = getelementptr inbounds float, ptr %a, i64 %wide2
  %value = load float, ptr %below
  %other = getelementptr inbounds float, ptr %b, i64 %wide2
  store float %value, ptr %other
  ret void
}

; Negative: the sum may wrap round.
define ptx_kernel void @wraps(ptr %a, i32 %i) {
; CHECK-LABEL: define {{.*}}@wraps(
; CHECK: %right = getelementptr float, ptr %a, i64 %wide2
  %wide = sext i32 %i to i64
  %here = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %here
  %next = add i32 %i, 1
  %wide2 = sext i32 %next to i64
  %right = getelementptr float, ptr %a, i64 %wide2
  store float 1.0, ptr %right
  ret void
}

; Negative: the earlier address may go unused, so its index may have overflowed.
define ptx_kernel void @guarded(ptr %a, i32 %i, i1 %inside) {
; CHECK-LABEL: define {{.*}}@guarded(
; CHECK: %here = getelementptr float, ptr %a, i64 %wide{{$}}
  %next = add nsw i32 %i, 1
  %wide2 = sext i32 %next to i64
  %right = getelementptr float, ptr %a, i64 %wide2
  br i1 %inside, label %then, label %join
then:
  store float 1.0, ptr %right
  br label %join
join:
  %wide = sext i32 %i to i64
  %here = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %here
  ret void
}
