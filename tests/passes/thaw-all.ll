; RUN: %opt -passes=reedcc-thaw-all -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Positive: no inlining is left that could make the amount a constant.
define i32 @marked(i32 %n) {
; CHECK-LABEL: define {{.*}}@marked(
; CHECK: ret i32 %shifted
  %shifted = shl i32 1, %n
  %frozen = freeze i32 %shifted, !reedcc.temporary !{}
  ret i32 %frozen
}

; Positive: poison is read as zero.
define i32 @poison() {
; CHECK-LABEL: define {{.*}}@poison(
; CHECK: ret i32 0
  %frozen = freeze i32 poison, !reedcc.temporary !{}
  ret i32 %frozen
}

; Negative: this freeze is LLVM's own, and needed.
define i32 @unmarked(i32 %x) {
; CHECK-LABEL: define {{.*}}@unmarked(
; CHECK: ret i32 %frozen
  %frozen = freeze i32 %x
  ret i32 %frozen
}
