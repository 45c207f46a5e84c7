; RUN: %opt -passes=reedcc-define-library-routines -S %s | FileCheck %s --implicit-check-not=@memchr

target triple = "nvptx64-nvidia-cuda"

; Negative: the program's own routine stays.
define i32 @strcmp(ptr %left, ptr %right) {
; CHECK-LABEL: define i32 @strcmp(
; CHECK-NEXT: ret i32 7
  ret i32 7
}

define i64 @measure(ptr %text) {
  %order = call i32 @strcmp(ptr %text, ptr %text)
  %length = call i64 @strlen(ptr %text)
  ret i64 %length
}

; Positive: nothing else would define it. Routines that nothing calls are not added.
declare i64 @strlen(ptr)
; CHECK: define internal i64 @strlen(
