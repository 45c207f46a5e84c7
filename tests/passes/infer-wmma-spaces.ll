; RUN: %opt -passes=reedcc-infer-wmma-spaces -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [256 x float] undef

; Positive: the fragment is in shared memory, or behind a kernel's parameter.
define ptx_kernel void @known(ptr %matrix) {
; CHECK-LABEL: define {{.*}}@known(
; CHECK: .f32.p3(ptr addrspace(3) @tile)
; CHECK: .f32.p1(ptr addrspace(1)
  call { float, float, float, float, float, float, float, float } @llvm.nvvm.wmma.m16n16k16.load.c.row.f32.p0(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  call { float, float, float, float, float, float, float, float } @llvm.nvvm.wmma.m16n16k16.load.c.row.f32.p0(ptr %matrix)
  ret void
}

; Negative: it may be in either.
define ptx_kernel void @either(ptr %matrix, i1 %c) {
; CHECK-LABEL: define {{.*}}@either(
; CHECK: .f32.p0(ptr %p)
  %p = select i1 %c, ptr %matrix, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  call { float, float, float, float, float, float, float, float } @llvm.nvvm.wmma.m16n16k16.load.c.row.f32.p0(ptr %p)
  ret void
}

; Negative: a function's parameter may point anywhere.
define void @unknown(ptr %p) {
; CHECK-LABEL: define {{.*}}@unknown(
; CHECK: .f32.p0(ptr %p)
  call { float, float, float, float, float, float, float, float } @llvm.nvvm.wmma.m16n16k16.load.c.row.f32.p0(ptr %p)
  ret void
}
