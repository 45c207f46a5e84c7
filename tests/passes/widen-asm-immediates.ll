; RUN: %opt -passes=reedcc-widen-asm-immediates -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: LLVM would print true as -1. Outputs do not count among the arguments.
define i32 @immediate(i32 %x) {
; CHECK-LABEL: define {{.*}}@immediate(
; CHECK: asm sideeffect "add.u32 $0, $1, $2;", "=r,r,n"(i32 %x, i32 1)
  %sum = call i32 asm sideeffect "add.u32 $0, $1, $2;", "=r,r,n"(i32 %x, i1 true)
  ret i32 %sum
}

; Negative: a predicate register is no immediate, and a negative number is one on purpose.
define i32 @others(i1 %p) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: %chosen = call i32 asm "selp.s32 $0, $1, 0, $2;", "=r,n,b"(i8 -1, i1 %p)
  %chosen = call i32 asm "selp.s32 $0, $1, 0, $2;", "=r,n,b"(i8 -1, i1 %p)
  ret i32 %chosen
}
