; RUN: %opt -passes=reedcc-address-grid-constants -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)

; Positive: the address must be that in the parameter space.
define ptx_kernel void @addressed(i32 "nvvm.grid_constant" %n) {
; CHECK-LABEL: define {{.*}}@addressed(
; CHECK-SAME: ptr byval(i32) align 4 "nvvm.grid_constant" [[N:%[a-z0-9]+]])
; CHECK-NEXT: call void @use(ptr [[N]])
  %slot = alloca i32
  store i32 %n, ptr %slot
  call void @use(ptr %slot)
  ret void
}

; Positive: a bool takes a byte there.
define ptx_kernel void @flag(i1 zeroext "nvvm.grid_constant" %b) {
; CHECK-LABEL: define {{.*}}@flag(
; CHECK-SAME: ptr byval(i8) align 1 "nvvm.grid_constant"
  %slot = alloca i8
  %byte = zext i1 %b to i8
  store i8 %byte, ptr %slot
  call void @use(ptr %slot)
  ret void
}

; Negative: only the value is read.
define ptx_kernel void @read(i32 "nvvm.grid_constant" %n) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK-NOT: byval
; CHECK: ret void
  %slot = alloca i32
  store i32 %n, ptr %slot
  %value = load i32, ptr %slot
  ret void
}

; Negative: each thread may change its own copy of an ordinary parameter.
define ptx_kernel void @ordinary(i32 %n) {
; CHECK-LABEL: define {{.*}}@ordinary(
; CHECK-NOT: byval
; CHECK: ret void
  %slot = alloca i32
  store i32 %n, ptr %slot
  call void @use(ptr %slot)
  ret void
}
