; RUN: %opt -passes=reedcc-zero-unset-values -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a branch on a variable that was never set takes one side.
define void @branch(ptr %p) {
; CHECK-LABEL: define {{.*}}@branch(
; CHECK: br i1 false,
  %variable = alloca i1
  %unset = load i1, ptr %variable
  br i1 %unset, label %then, label %end
then:
  store i32 1, ptr %p
  br label %end
end:
  ret void
}

; Positive: the variable is set on one path only.
define i32 @one_path(i1 %c, i32 %x) {
; CHECK-LABEL: define {{.*}}@one_path(
; CHECK: phi i32 [ 0, %entry ], [ %x, %then ]
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %value = phi i32 [ undef, %entry ], [ %x, %then ]
  ret i32 %value
}

; Positive: only a field is unset.
define { i32, i32 } @field() {
; CHECK-LABEL: define {{.*}}@field(
; CHECK: ret { i32, i32 } { i32 1, i32 0 }
  ret { i32, i32 } { i32 1, i32 poison }
}

; Positive: the zero must not make a division undefined.
define i32 @divisor(i32 %x) {
; CHECK-LABEL: define {{.*}}@divisor(
; CHECK-NEXT: ret i32 0
  %quotient = udiv i32 %x, undef
  ret i32 %quotient
}

; Negative: a store, the start of a lifetime and inline PTX decide nothing by the value, and vectors
; are built from poison.
define void @unobserved(ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@unobserved(
; CHECK: store i32 undef, ptr %p
; CHECK: @llvm.lifetime.start.p0(ptr poison)
; CHECK: call void asm sideeffect "", "r"(i32 undef)
; CHECK: %vector = insertelement <2 x i32> poison, i32 %x, i64 0
  store i32 undef, ptr %p
  call void @llvm.lifetime.start.p0(ptr poison)
  call void asm sideeffect "", "r"(i32 undef)
  %vector = insertelement <2 x i32> poison, i32 %x, i64 0
  ret void
}

; Negative: the sanitizer is there to report it.
define i32 @sanitized() sanitize_memory {
; CHECK-LABEL: define {{.*}}@sanitized(
; CHECK: ret i32 undef
  ret i32 undef
}
