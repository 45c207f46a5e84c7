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

; Negative: 512 threads leave each only 128 registers, too few to keep the exponentials.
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

define internal float @maximum_of_nine(float %m0, ptr %scores) alwaysinline {
  %s1 = load float, ptr %scores
  %m1 = call float @llvm.maxnum.f32(float %m0, float %s1)
  %s2 = load float, ptr %scores
  %m2 = call float @llvm.maxnum.f32(float %m1, float %s2)
  %s3 = load float, ptr %scores
  %m3 = call float @llvm.maxnum.f32(float %m2, float %s3)
  %s4 = load float, ptr %scores
  %m4 = call float @llvm.maxnum.f32(float %m3, float %s4)
  %s5 = load float, ptr %scores
  %m5 = call float @llvm.maxnum.f32(float %m4, float %s5)
  %s6 = load float, ptr %scores
  %m6 = call float @llvm.maxnum.f32(float %m5, float %s6)
  %s7 = load float, ptr %scores
  %m7 = call float @llvm.maxnum.f32(float %m6, float %s7)
  %s8 = load float, ptr %scores
  %m8 = call float @llvm.maxnum.f32(float %m7, float %s8)
  ret float %m8
}

define internal void @two_rows(float %x, ptr %scores) alwaysinline {
  %upper1 = call float @maximum_of_nine(float %x, ptr %scores)
  %lower1 = call float @maximum_of_nine(float %x, ptr %scores)
  %upper2 = call float @maximum_of_nine(float %upper1, ptr %scores)
  %lower2 = call float @maximum_of_nine(float %lower1, ptr %scores)
  %upper = call float @llvm.nvvm.fmax.ftz.f(float %upper2, float 1.0)
  %lower = call float @llvm.nvvm.fmax.ftz.f(float %lower2, float 2.0)
  %a = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %upper, i32 2, i32 31)
  %b = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %lower, i32 2, i32 31)
  ret void
}

; Positive: with 128 registers, the first shuffle follows a store that needs both rows' maxima.
define void @cramped_maxima(float %x, ptr %scores) "nvvm.maxntid"="512" {
; CHECK-LABEL: define {{.*}}@cramped_maxima(
; CHECK: [[UPPER:%[^ ]*]] = call float @llvm.nvvm.fmax{{.*}}float 1.0
; CHECK-NEXT: [[LOWER:%[^ ]*]] = call float @llvm.nvvm.fmax{{.*}}float 2.0
; CHECK-NEXT: @never st.volatile.shared{{.*}}(float [[UPPER]], float [[LOWER]])
; CHECK-NEXT: shfl.sync
; CHECK-NEXT: shfl.sync
  call void @two_rows(float %x, ptr %scores)
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", ""()
  ret void
}

; Negative: a softmax without wgmma has nothing to overlap.
define void @no_wgmma(float %x, ptr %scores) "nvvm.maxntid"="512" {
; CHECK-LABEL: define {{.*}}@no_wgmma(
; CHECK-NOT: never
; CHECK: ret void
  call void @two_rows(float %x, ptr %scores)
  ret void
}
