; RUN: %opt -passes=reedcc-keep-parameter-loads -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: a device function chooses between its parameters.
define i32 @choose(i32 %a, i32 %b, i1 %c) {
; CHECK-LABEL: define {{.*}}@choose(
; CHECK-DAG: @llvm.fake.use(i32 %a)
; CHECK-DAG: @llvm.fake.use(i32 %b)
; CHECK: select
  %chosen = select i1 %c, i32 %a, i32 %b
  ret i32 %chosen
}

; Positive: or between the members of one.
define float @choose_member({ float, float } %pair, i1 %c) {
; CHECK-LABEL: define {{.*}}@choose_member(
; CHECK: @llvm.fake.use(float %first)
; CHECK: @llvm.fake.use(float %second)
  %first = extractvalue { float, float } %pair, 0
  %second = extractvalue { float, float } %pair, 1
  %chosen = select i1 %c, float %first, float %second
  ret float %chosen
}

; Negative: one arm is a constant, which has no load.
define i32 @clear(i32 %a, i1 %c) {
; CHECK-LABEL: define {{.*}}@clear(
; CHECK-NOT: fake.use
; CHECK: ret i32
  %chosen = select i1 %c, i32 %a, i32 0
  ret i32 %chosen
}

; Negative: a kernel's parameters have addresses.
define ptx_kernel void @kernel(i32 %a, i32 %b, i1 %c, ptr %out) {
; CHECK-LABEL: define {{.*}}@kernel(
; CHECK-NOT: fake.use
; CHECK: ret void
  %chosen = select i1 %c, i32 %a, i32 %b
  store i32 %chosen, ptr %out
  ret void
}
