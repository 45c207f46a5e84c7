; RUN: %opt -passes='reedcc-keep-allocations,inferattrs,function(instcombine)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @_Znwm(i64) nobuiltin
declare ptr @other(i64)

; Positive: the program probes the heap.
define i1 @probe(i64 %bytes) {
; CHECK-LABEL: define {{.*}}@probe(
; CHECK: %block = call {{.*}}@malloc(
; CHECK: icmp ne ptr %block, null
  %block = call ptr @malloc(i64 %bytes)
  %worked = icmp ne ptr %block, null
  call void @free(ptr %block)
  ret i1 %worked
}

; Positive: a new-expression is an ordinary call too.
define ptr @new(i64 %bytes) {
; CHECK-LABEL: define {{.*}}@new(
; CHECK: @_Znwm(i64 %bytes){{$}}
  %object = call ptr @_Znwm(i64 %bytes) builtin
  ret ptr %object
}

; Negative: this function allocates nothing.
define ptr @unrelated(i64 %bytes) {
; CHECK-LABEL: define {{.*}}@unrelated(
; CHECK: @other(i64 %bytes) #
  %result = call ptr @other(i64 %bytes) builtin
  ret ptr %result
}
