; RUN: %opt -passes=reedcc-infer-asm-attributes -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the statement is plain arithmetic.
define i16 @arithmetic(i16 %x) {
; CHECK-LABEL: define {{.*}}@arithmetic(
; CHECK: "=h,h"(i16 %x) #[[PURE:[0-9]+]]
  %sum = call i16 asm "$(add.f16 $0, $1, $1;$)", "=h,h"(i16 %x) convergent
  ret i16 %sum
}

; Positive: libdevice's reciprocal has an intrinsic.
define float @reciprocal(float %x) {
; CHECK-LABEL: define {{.*}}@reciprocal(
; CHECK: call float @llvm.nvvm.rcp.approx.ftz.f(float %x)
  %r = call float asm "rcp.approx.ftz.f32 $0,$1;", "=f,f"(float %x)
  ret float %r
}

; Negative: the author says that it does more.
define void @declared(i32 %x, ptr %p) {
; CHECK-LABEL: define {{.*}}@declared(
; CHECK: #[[KEPT:[0-9]+]]
; CHECK-COUNT-3: #[[KEPT]]
  call i32 asm sideeffect "mov.u32 $0, $1;", "=r,r"(i32 %x) convergent
  call i32 asm "mov.u32 $0, $1;", "=r,r,~{memory}"(i32 %x) convergent
  call i32 asm "mov.u32 $0, 0;", "=r,*m"(ptr elementtype(i32) %p) convergent
  call void asm "", "r"(i32 %x) convergent
  ret void
}

; Negative: the text involves other lanes, the carry flag, a clock or memory.
define void @impure(i32 %x, ptr %p) {
; CHECK-LABEL: define {{.*}}@impure(
; CHECK-COUNT-4: #[[KEPT]]
  call i32 asm "shfl.sync.idx.b32 $0, $1, 0, 31, -1;", "=r,r"(i32 %x) convergent
  call i32 asm "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x) convergent
  call i32 asm "mov.u32 $0, %clock;", "=r"() convergent
  call i32 asm "ld.u32 $0, [$1];", "=r,l"(ptr %p) convergent
  ret void
}

; CHECK-DAG: #[[PURE]] = { nounwind willreturn memory(none) }
; CHECK-DAG: #[[KEPT]] = { convergent }
