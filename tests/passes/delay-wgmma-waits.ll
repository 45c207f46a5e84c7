; RUN: %opt -passes=reedcc-delay-wgmma-waits -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the wait follows a store that needs the last of the first half of the exponentials.
define void @softmax(float %x) {
; CHECK-LABEL: define {{.*}}@softmax(
; CHECK: @never st.volatile.shared{{.*}}(float %e7)
; CHECK-NEXT: wgmma.wait_group
  %e0 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e1 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e2 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e3 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e4 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e5 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e6 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e7 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e8 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e9 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e10 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e11 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e12 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e13 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e14 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e15 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", ""()
  ret void
}

; Negative: so little work gains nothing from an overlap.
define void @few(float %x) {
; CHECK-LABEL: define {{.*}}@few(
; CHECK-NOT: never
; CHECK: ret void
  %e0 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  %e1 = call float @llvm.nvvm.ex2.approx.f32(float %x)
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", ""()
  ret void
}
