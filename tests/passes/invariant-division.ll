; RUN: %opt -passes=reedcc-invariant-division -S %s | FileCheck %s
; RUN: %opt -passes='reedcc-invariant-division,function(loop-unroll,instsimplify,simplifycfg),cgscc(inline),function(instsimplify)' -S %s | FileCheck %s --check-prefix=VALUES

target triple = "nvptx64-nvidia-cuda"

; Positive: the divisor is invariant. The hoisted division cannot trap, and the dividend is frozen
; for its two uses.
define void @invariant(ptr %p, i32 %d, i32 %n) {
; CHECK-LABEL: define {{.*}}@invariant(
; CHECK: [[D:%.*]] = freeze i32 %d
; CHECK-NEXT: [[NONZERO:%.*]] = call i32 @llvm.umax.i32(i32 [[D]], i32 1)
; CHECK-NEXT: udiv i32 -1, [[NONZERO]]
; CHECK: loop:
; CHECK: freeze i32 %i
; CHECK-NOT: udiv
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %quotient = udiv i32 %i, %d
  store i32 %quotient, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: the divisor varies, or is a constant, for which LLVM does better.
define void @other_divisors(i32 %x, i32 %n) {
; CHECK-LABEL: define {{.*}}@other_divisors(
; CHECK: %first = udiv i32 %x, %i
; CHECK: %second = udiv i32 %i, 7
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %first = udiv i32 %x, %i
  %second = udiv i32 %i, 7
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Negative: a loop that strides by the grid often runs once.
define void @strided(i32 %d, i32 %stride, i32 %n) {
; CHECK-LABEL: define {{.*}}@strided(
; CHECK: %quotient = udiv i32 %i, %d
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %quotient = udiv i32 %i, %d
  %next = add nsw i32 %i, %stride
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The results at the ends of the range, by folding a loop of one iteration.
define internal void @divide(ptr %p, i32 %x, i32 %d) alwaysinline {
; CHECK-LABEL: define {{.*}}@divide(
; CHECK-NOT: {{[su](div|rem) i32 %x}}
; CHECK: ret void
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %udiv = udiv i32 %x, %d
  store i32 %udiv, ptr %p
  %urem = urem i32 %x, %d
  store i32 %urem, ptr %p
  %sdiv = sdiv i32 %x, %d
  store i32 %sdiv, ptr %p
  %srem = srem i32 %x, %d
  store i32 %srem, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 1
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @values(ptr %p) {
; VALUES-LABEL: @values(
; VALUES-NEXT: store i32 -1,
; VALUES-NEXT: store i32 0,
; VALUES-NEXT: store i32 -1,
; VALUES-NEXT: store i32 0,
  call void @divide(ptr %p, i32 -1, i32 1)
; VALUES-NEXT: store i32 1,
; VALUES-NEXT: store i32 0,
; VALUES-NEXT: store i32 1,
; VALUES-NEXT: store i32 0,
  call void @divide(ptr %p, i32 -2147483648, i32 -2147483648)
; VALUES-NEXT: store i32 715827882,
; VALUES-NEXT: store i32 2,
; VALUES-NEXT: store i32 -715827882,
; VALUES-NEXT: store i32 -2,
  call void @divide(ptr %p, i32 -2147483648, i32 3)
; VALUES-NEXT: store i32 0,
; VALUES-NEXT: store i32 2147483647,
; VALUES-NEXT: store i32 -306783378,
; VALUES-NEXT: store i32 1,
  call void @divide(ptr %p, i32 2147483647, i32 -7)
; VALUES-NEXT: store i32 0,
; VALUES-NEXT: store i32 -2,
; VALUES-NEXT: store i32 2,
; VALUES-NEXT: store i32 0,
  call void @divide(ptr %p, i32 -2, i32 -1)
  ret void
}

; Negative: the stride is the largest height of a grid, which seldom leaves a second round.
define void @fixed_stride(ptr %p, i64 %block, i64 %d, i64 %n) {
; CHECK-LABEL: define {{.*}}@fixed_stride(
; CHECK: sdiv i64 %i, %d
entry:
  br label %loop
loop:
  %i = phi i64 [ %block, %entry ], [ %next, %loop ]
  %quotient = sdiv i64 %i, %d
  store volatile i64 %quotient, ptr %p
  %next = add nsw i64 %i, 65535
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
