; RUN: %opt -passes=reedcc-form-sad -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the difference cannot overflow, and the sum joins in.
define i32 @summed(i32 %a, i32 %b, i32 %sum) {
; CHECK-LABEL: define {{.*}}@summed(
; CHECK: [[SAD:%.*]] = call i32 @llvm.nvvm.sad.i(i32 %a, i32 %b, i32 %sum)
; CHECK-NEXT: ret i32 [[SAD]]
  %difference = sub nsw i32 %a, %b
  %distance = call i32 @llvm.abs.i32(i32 %difference, i1 true)
  %total = add i32 %sum, %distance
  ret i32 %total
}

; Positive: the distance has a second use, so the sum stays apart.
define i32 @shared(i32 %a, i32 %b, i32 %sum, ptr %p) {
; CHECK-LABEL: define {{.*}}@shared(
; CHECK: [[SAD:%.*]] = call i32 @llvm.nvvm.sad.i(i32 %a, i32 %b, i32 0)
; CHECK: add i32 %sum, [[SAD]]
  %difference = sub nsw i32 %a, %b
  %distance = call i32 @llvm.abs.i32(i32 %difference, i1 true)
  store i32 %distance, ptr %p
  %total = add i32 %sum, %distance
  ret i32 %total
}

; Negative: the difference may wrap round.
define i32 @wraps(i32 %a, i32 %b) {
; CHECK-LABEL: define {{.*}}@wraps(
; CHECK-NOT: sad
; CHECK: ret i32
  %difference = sub i32 %a, %b
  %distance = call i32 @llvm.abs.i32(i32 %difference, i1 true)
  ret i32 %distance
}

; Negative: the instruction has 32 bits.
define i64 @wide(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@wide(
; CHECK-NOT: sad
; CHECK: ret i64
  %difference = sub nsw i64 %a, %b
  %distance = call i64 @llvm.abs.i64(i64 %difference, i1 true)
  ret i64 %distance
}
