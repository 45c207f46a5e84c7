; RUN: %opt -passes=reedcc-form-popcount -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: each round clears one bit, and one round runs even for zero.
define i32 @counts(i32 %bits, i32 %start) {
; CHECK-LABEL: define {{.*}}@counts(
; CHECK: [[COUNT:%.*]] = call i32 @llvm.ctpop.i32(i32 %bits)
; CHECK-NEXT: [[ROUNDS:%.*]] = call i32 @llvm.umax.i32(i32 [[COUNT]], i32 1)
; CHECK-NEXT: [[LAST:%.*]] = add i32 %start, [[ROUNDS]]
; CHECK: phi i32 [ [[LAST]], %loop ]
entry:
  br label %loop
loop:
  %v = phi i32 [ %bits, %entry ], [ %rest, %loop ]
  %n = phi i32 [ %start, %entry ], [ %next, %loop ]
  %less = add i32 %v, -1
  %rest = and i32 %v, %less
  %next = add i32 %n, 1
  %again = icmp ne i32 %rest, 0
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %next
}

; Negative: this clears other bits.
define i32 @other(i32 %bits, i32 %start) {
; CHECK-LABEL: define {{.*}}@other(
; CHECK-NOT: ctpop
; CHECK: ret i32
entry:
  br label %loop
loop:
  %v = phi i32 [ %bits, %entry ], [ %rest, %loop ]
  %n = phi i32 [ %start, %entry ], [ %next, %loop ]
  %less = add i32 %v, -2
  %rest = and i32 %v, %less
  %next = add i32 %n, 1
  %again = icmp ne i32 %rest, 0
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %next
}
