; RUN: %opt -passes=reedcc-chain-addresses,early-cse -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: each row lies 4 * n bytes after the one before.
define ptx_kernel void @rows(ptr %x, i32 %n, i32 %i) {
; CHECK-LABEL: define {{.*}}@rows(
; CHECK: store float 0.000000e+00, ptr %at1
; CHECK-NEXT: [[WIDE:%.*]] = sext i32 %n to i64
; CHECK-NEXT: [[STEP:%.*]] = mul i64 [[WIDE]], 4
; CHECK-NEXT: [[SECOND:%.*]] = getelementptr i8, ptr %at1, i64 [[STEP]]
; CHECK-NEXT: store float 0.000000e+00, ptr [[SECOND]]
; CHECK-NEXT: [[THIRD:%.*]] = getelementptr i8, ptr [[SECOND]], i64 [[STEP]]
; CHECK-NEXT: store float 0.000000e+00, ptr [[THIRD]]
  %row1 = mul nsw i32 %n, 1
  %index1 = add nsw i32 %row1, %i
  %wide1 = sext i32 %index1 to i64
  %at1 = getelementptr float, ptr %x, i64 %wide1
  store float 0.0, ptr %at1
  %row2 = mul nsw i32 %n, 2
  %index2 = add nsw i32 %row2, %i
  %wide2 = sext i32 %index2 to i64
  %at2 = getelementptr float, ptr %x, i64 %wide2
  store float 0.0, ptr %at2
  %row3 = mul nsw i32 %n, 3
  %index3 = add nsw i32 %row3, %i
  %wide3 = sext i32 %index3 to i64
  %at3 = getelementptr float, ptr %x, i64 %wide3
  store float 0.0, ptr %at3
  %row4 = mul nsw i32 %n, 4
  %index4 = add nsw i32 %row4, %i
  %wide4 = sext i32 %index4 to i64
  %at4 = getelementptr float, ptr %x, i64 %wide4
  store float 0.0, ptr %at4
  ret void
}

; Negative: the index may wrap round between two rows.
define ptx_kernel void @wraps(ptr %x, i32 %n, i32 %i) {
; CHECK-LABEL: define {{.*}}@wraps(
; CHECK: store float 0.000000e+00, ptr %at4
  %row1 = mul i32 %n, 1
  %index1 = add i32 %row1, %i
  %wide1 = sext i32 %index1 to i64
  %at1 = getelementptr float, ptr %x, i64 %wide1
  store float 0.0, ptr %at1
  %row2 = mul i32 %n, 2
  %index2 = add i32 %row2, %i
  %wide2 = sext i32 %index2 to i64
  %at2 = getelementptr float, ptr %x, i64 %wide2
  store float 0.0, ptr %at2
  %row3 = mul i32 %n, 3
  %index3 = add i32 %row3, %i
  %wide3 = sext i32 %index3 to i64
  %at3 = getelementptr float, ptr %x, i64 %wide3
  store float 0.0, ptr %at3
  %row4 = mul i32 %n, 4
  %index4 = add i32 %row4, %i
  %wide4 = sext i32 %index4 to i64
  %at4 = getelementptr float, ptr %x, i64 %wide4
  store float 0.0, ptr %at4
  ret void
}

; Negative: a negative index would be extended otherwise than its terms.
define ptx_kernel void @unsigned(ptr %x, i32 %n, i32 %i) {
; CHECK-LABEL: define {{.*}}@unsigned(
; CHECK: store float 0.000000e+00, ptr %at4
  %row1 = mul nsw i32 %n, 1
  %index1 = add nsw i32 %row1, %i
  %wide1 = zext i32 %index1 to i64
  %at1 = getelementptr float, ptr %x, i64 %wide1
  store float 0.0, ptr %at1
  %row2 = mul nsw i32 %n, 2
  %index2 = add nsw i32 %row2, %i
  %wide2 = zext i32 %index2 to i64
  %at2 = getelementptr float, ptr %x, i64 %wide2
  store float 0.0, ptr %at2
  %row3 = mul nsw i32 %n, 3
  %index3 = add nsw i32 %row3, %i
  %wide3 = zext i32 %index3 to i64
  %at3 = getelementptr float, ptr %x, i64 %wide3
  store float 0.0, ptr %at3
  %row4 = mul nsw i32 %n, 4
  %index4 = add nsw i32 %row4, %i
  %wide4 = zext i32 %index4 to i64
  %at4 = getelementptr float, ptr %x, i64 %wide4
  store float 0.0, ptr %at4
  ret void
}

; Negative: three rows are too few.
define ptx_kernel void @short(ptr %x, i32 %n, i32 %i) {
; CHECK-LABEL: define {{.*}}@short(
; CHECK: store float 0.000000e+00, ptr %at3
  %row1 = mul nsw i32 %n, 1
  %index1 = add nsw i32 %row1, %i
  %wide1 = sext i32 %index1 to i64
  %at1 = getelementptr float, ptr %x, i64 %wide1
  store float 0.0, ptr %at1
  %row2 = mul nsw i32 %n, 2
  %index2 = add nsw i32 %row2, %i
  %wide2 = sext i32 %index2 to i64
  %at2 = getelementptr float, ptr %x, i64 %wide2
  store float 0.0, ptr %at2
  %row3 = mul nsw i32 %n, 3
  %index3 = add nsw i32 %row3, %i
  %wide3 = sext i32 %index3 to i64
  %at3 = getelementptr float, ptr %x, i64 %wide3
  store float 0.0, ptr %at3
  ret void
}

; Negative: the accesses go to and fro between two rows.
define ptx_kernel void @alternates(ptr %x, i64 %n) {
; CHECK-LABEL: define {{.*}}@alternates(
; CHECK-NOT: mul
  %other = getelementptr float, ptr %x, i64 %n
  %near1 = getelementptr float, ptr %x, i64 1
  store float 0.0, ptr %near1
  %far1 = getelementptr float, ptr %other, i64 1
  store float 0.0, ptr %far1
  %near2 = getelementptr float, ptr %x, i64 2
  store float 0.0, ptr %near2
  %far2 = getelementptr float, ptr %other, i64 2
  store float 0.0, ptr %far2
  %near3 = getelementptr float, ptr %x, i64 3
  store float 0.0, ptr %near3
  %far3 = getelementptr float, ptr %other, i64 3
  store float 0.0, ptr %far3
  %near4 = getelementptr float, ptr %x, i64 4
  store float 0.0, ptr %near4
  %far4 = getelementptr float, ptr %other, i64 4
  store float 0.0, ptr %far4
  ret void
}
