; RUN: %opt -passes=reedcc-merge-pure-calls -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare double @__nv_exp(double) convergent
declare double @__nv_frexp(double, ptr) convergent
declare double @exp(double) convergent

; Positive: the first call serves the second, and then the outer calls are equal too.
define double @repeated(double %x, i1 %more) {
; CHECK-LABEL: define {{.*}}@repeated(
; CHECK-COUNT-2: call double @__nv_exp
; CHECK-NOT: call
; CHECK: fadd double %first, %first
entry:
  %inner = call double @__nv_exp(double %x) convergent
  %first = call double @__nv_exp(double %inner) convergent
  br i1 %more, label %arm, label %exit
arm:
  %again = call double @__nv_exp(double %x) convergent
  %second = call double @__nv_exp(double %again) convergent
  %sum = fadd double %first, %second
  ret double %sum
exit:
  ret double %first
}

; Negative: one function writes through a pointer, and the other is not libdevice's.
define void @effects(double %x, ptr %exponent) {
; CHECK-LABEL: define {{.*}}@effects(
; CHECK-COUNT-2: call double @__nv_frexp
; CHECK-COUNT-2: call double @exp
  call double @__nv_frexp(double %x, ptr %exponent)
  call double @__nv_frexp(double %x, ptr %exponent)
  call double @exp(double %x)
  call double @exp(double %x)
  ret void
}

define internal double @weight(double %x) convergent {
entry:
  %isZero = fcmp oeq double %x, 0.0
  br i1 %isZero, label %exit, label %arm
arm:
  %power = call double @__nv_exp(double %x) convergent
  br label %exit
exit:
  %result = phi double [ 1.0, %entry ], [ %power, %arm ]
  ret double %result
}

; Positive: the program's own function touches no memory either.
define double @squared(double %x) {
; CHECK-LABEL: define {{.*}}@squared(
; CHECK: fmul double %first, %first
  %first = call double @weight(double %x) convergent
  %second = call double @weight(double %x) convergent
  %square = fmul double %first, %second
  ret double %square
}

declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
declare i32 @llvm.nvvm.read.ptx.sreg.clock()

define internal i32 @reads(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

define internal i32 @votes(i1 %c) convergent {
  %lanes = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %c)
  ret i32 %lanes
}

define internal i32 @times() {
  %now = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ret i32 %now
}

define weak i32 @replaceable() {
  ret i32 0
}

; Negative: memory, other lanes or the clock may change, and the linker may choose another body.
define void @impure(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@impure(
; CHECK-COUNT-2: call i32 @reads
; CHECK-COUNT-2: call i32 @votes
; CHECK-COUNT-2: call i32 @times
; CHECK-COUNT-2: call i32 @replaceable
  call i32 @reads(ptr %p)
  store i32 0, ptr %p
  call i32 @reads(ptr %p)
  call i32 @votes(i1 %c)
  call i32 @votes(i1 %c)
  call i32 @times()
  call i32 @times()
  call i32 @replaceable()
  call i32 @replaceable()
  ret void
}
