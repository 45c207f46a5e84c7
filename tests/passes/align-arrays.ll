; RUN: %opt -passes=reedcc-align-arrays -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: there is room for padding. A small array is aligned only to its size.
; CHECK: @tile = {{.*}}, align 16
; CHECK: @odd = {{.*}}, align 16
; CHECK: @small = {{.*}}, align 4
@tile = internal addrspace(3) global [64 x float] undef, align 4
@odd = internal addrspace(3) global [17 x i8] undef, align 1
@small = internal addrspace(3) global [6 x i8] undef, align 1

define ptx_kernel void @roomy() {
  store i8 0, ptr addrspace(3) @tile
  store i8 0, ptr addrspace(3) @odd
  store i8 0, ptr addrspace(3) @small
  ret void
}

; Negative: these two fill the 48 KiB to the byte, the second by way of a callee.
; CHECK: @full_a = internal addrspace(3) global [49135 x i8] undef, align 1{{$}}
@full_a = internal addrspace(3) global [49135 x i8] undef, align 1
; CHECK: @full_b = internal addrspace(3) global [17 x i8] undef, align 1{{$}}
@full_b = internal addrspace(3) global [17 x i8] undef, align 1

define internal void @callee() {
  store i8 0, ptr addrspace(3) @full_b
  ret void
}

define ptx_kernel void @full() {
  store i8 0, ptr addrspace(3) @full_a
  call void @callee()
  ret void
}

; Negative: the launch may ask for all the rest.
; CHECK: @open_a = internal addrspace(3) global [17 x i8] undef, align 1{{$}}
@open_a = internal addrspace(3) global [17 x i8] undef, align 1
; CHECK: @open_b = internal addrspace(3) global [17 x i8] undef, align 1{{$}}
@open_b = internal addrspace(3) global [17 x i8] undef, align 1
@dynamic = external addrspace(3) global [0 x i8], align 16

define ptx_kernel void @open() {
  store i8 0, ptr addrspace(3) @open_a
  store i8 0, ptr addrspace(3) @open_b
  store i8 0, ptr addrspace(3) @dynamic
  ret void
}

; Negative: another file's function may have shared variables.
; CHECK: @linked = internal addrspace(3) global [17 x i8] undef, align 1{{$}}
@linked = internal addrspace(3) global [17 x i8] undef, align 1
declare void @foreign()

define ptx_kernel void @links() {
  store i8 0, ptr addrspace(3) @linked
  call void @foreign()
  ret void
}

; Negative: another file's kernel may call this function.
; CHECK: @exported = internal addrspace(3) global [17 x i8] undef, align 1{{$}}
@exported = internal addrspace(3) global [17 x i8] undef, align 1

define void @library() {
  store i8 0, ptr addrspace(3) @exported
  ret void
}

; Positive: a local array is aligned, but not a scalar.
define void @locals() {
; CHECK-LABEL: define {{.*}}@locals(
; CHECK: alloca [8 x float], align 16
; CHECK: alloca float, align 4
  %array = alloca [8 x float], align 4
  %scalar = alloca float, align 4
  ret void
}
