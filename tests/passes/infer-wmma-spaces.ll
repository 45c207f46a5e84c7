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

; Positive: an ldmatrix with a generic address reads the tile.
define i32 @tile_rows(i64 %row) {
; CHECK-LABEL: define {{.*}}@tile_rows(
; CHECK: "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {$0}, [$1];", "=r,l"(ptr addrspace(3)
  %p = getelementptr float, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %row
  %word = call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.trans.b16 {$0}, [$1];", "=r,l"(ptr %p)
  ret i32 %word
}

; Negative: the space is not known, or a second instruction takes the address too.
define void @other_rows(ptr %p) {
; CHECK-LABEL: define {{.*}}@other_rows(
; CHECK-NOT: .shared
  call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.b16 {$0}, [$1];", "=r,l"(ptr %p)
  call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.b16 {$0}, [$1]; st.b32 [$1], $0;", "=r,l"(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  ret void
}
