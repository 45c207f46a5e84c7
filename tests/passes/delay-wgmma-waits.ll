; RUN: %opt -passes='always-inline,function(reedcc-delay-wgmma-waits)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

define internal float @sixteen(float %e0) alwaysinline {
  %e1 = call float @llvm.nvvm.ex2.approx.f32(float %e0)
  %e2 = call float @llvm.nvvm.ex2.approx.f32(float %e1)
  %e3 = call float @llvm.nvvm.ex2.approx.f32(float %e2)
  %e4 = call float @llvm.nvvm.ex2.approx.f32(float %e3)
  %e5 = call float @llvm.nvvm.ex2.approx.f32(float %e4)
  %e6 = call float @llvm.nvvm.ex2.approx.f32(float %e5)
  %e7 = call float @llvm.nvvm.ex2.approx.f32(float %e6)
  %e8 = call float @llvm.nvvm.ex2.approx.f32(float %e7)
  %e9 = call float @llvm.nvvm.ex2.approx.f32(float %e8)
  %e10 = call float @llvm.nvvm.ex2.approx.f32(float %e9)
  %e11 = call float @llvm.nvvm.ex2.approx.f32(float %e10)
  %e12 = call float @llvm.nvvm.ex2.approx.f32(float %e11)
  %e13 = call float @llvm.nvvm.ex2.approx.f32(float %e12)
  %e14 = call float @llvm.nvvm.ex2.approx.f32(float %e13)
  %e15 = call float @llvm.nvvm.ex2.approx.f32(float %e14)
  %e16 = call float @llvm.nvvm.ex2.approx.f32(float %e15)
  ret float %e16
}

define internal void @eighty(float %x) alwaysinline {
  %a = call float @sixteen(float %x)
  %b = call float @sixteen(float %a)
  %c = call float @sixteen(float %b)
  %d = call float @sixteen(float %c)
  %e = call float @sixteen(float %d)
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", ""()
  ret void
}

; Positive: the wait follows a store that needs the last exponential.
define void @softmax(float %x) {
; CHECK-LABEL: define {{.*}}@softmax(
; CHECK-COUNT-79: call float @llvm.nvvm.ex2
; CHECK-NEXT: [[LAST:%.*]] = call float @llvm.nvvm.ex2
; CHECK: @never st.volatile.shared{{.*}}(float [[LAST]])
; CHECK-NEXT: wgmma.wait_group
  call void @eighty(float %x)
  ret void
}

; Negative: 512 threads leave each only 128 registers.
define void @cramped(float %x) "nvvm.maxntid"="512" {
; CHECK-LABEL: define {{.*}}@cramped(
; CHECK-NOT: never
; CHECK: ret void
  call void @eighty(float %x)
  ret void
}

; Negative: there is too little to overlap.
define void @few(float %x) {
; CHECK-LABEL: define {{.*}}@few(
; CHECK-NOT: never
; CHECK: ret void
  %last = call float @sixteen(float %x)
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", ""()
  ret void
}
