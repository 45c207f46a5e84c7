; RUN: %opt -passes=reedcc-force-inlining -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: it has one call.
; CHECK: define internal void @once() [[ALWAYS:#[0-9]+]] {
define internal void @once() {
  ret void
}

; Positive: it reaches its caller's array.
; CHECK: define internal void @fills(ptr %p) [[ALWAYS]] {
define internal void @fills(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; Positive: ptxas would run its products one at a time.
; CHECK: define internal void @multiplies() [[ALWAYS]] {
define internal void @multiplies() {
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", ""()
  ret void
}

; Negative: it is called twice, on global memory.
; CHECK: define internal void @stores(ptr %p) {
define internal void @stores(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; Negative: the program forbids it.
; CHECK: define internal void @forbidden() [[NEVER:#[0-9]+]] {
define internal void @forbidden() noinline {
  ret void
}

; Negative: the linker may choose another body.
; CHECK: define weak void @replaceable() {
define weak void @replaceable() {
  ret void
}

; Negative: recursion has no end.
; CHECK: define internal void @recursive(ptr %p) {
define internal void @recursive(ptr %p) {
  store i32 0, ptr %p
  call void @recursive(ptr %p)
  ret void
}

define ptx_kernel void @caller(ptr %global) {
  %local = alloca i32
  call void @once()
  call void @fills(ptr %local)
  call void @fills(ptr %global)
  call void @multiplies()
  call void @multiplies()
  call void @stores(ptr %global)
  call void @stores(ptr %global)
  call void @forbidden()
  call void @replaceable()
  call void @recursive(ptr %local)
  ret void
}

; CHECK: attributes [[ALWAYS]] = { alwaysinline }
; CHECK: attributes [[NEVER]] = { noinline }
