; RUN: %opt -passes=reedcc-nonzero-bools -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a bool in memory may hold any byte.
define i1 @loaded(ptr %p) {
; CHECK-LABEL: define {{.*}}@loaded(
; CHECK: %byte = load i8, ptr %p, align 1{{$}}
; CHECK-NEXT: icmp ne i8 %byte, 0
  %byte = load i8, ptr %p, !range !{i8 0, i8 2}, !noundef !{}
  %bit = trunc i8 %byte to i1
  ret i1 %bit
}

; Negative: a computed byte is no bool in memory.
define i1 @computed(i8 %byte) {
; CHECK-LABEL: define {{.*}}@computed(
; CHECK: %bit = trunc i8 %byte to i1
  %bit = trunc i8 %byte to i1
  ret i1 %bit
}

; Negative: a bool has one byte.
define i1 @word(ptr %p) {
; CHECK-LABEL: define {{.*}}@word(
; CHECK: %bit = trunc i32 %word to i1
  %word = load i32, ptr %p
  %bit = trunc i32 %word to i1
  ret i1 %bit
}

; Negative: four bits are a bit-field.
define i4 @nibble(ptr %p) {
; CHECK-LABEL: define {{.*}}@nibble(
; CHECK: %bits = trunc i8 %byte to i4
  %byte = load i8, ptr %p
  %bits = trunc i8 %byte to i4
  ret i4 %bits
}
