; RUN: %opt -passes=reedcc-rematerialize -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(...)

; Positive: 13 values of two registers would not fit into 32, and all follow from one.
define ptx_kernel void @short_of_registers(ptr %p, i1 %c) "nvvm.maxnreg"="32" {
; CHECK-LABEL: define {{.*}}@short_of_registers(
; CHECK-NOT: xor
; CHECK: loop:
; CHECK-COUNT-13: xor i64 %x,
entry:
  %x = load i64, ptr %p
  %v0 = xor i64 %x, 2
  %v1 = xor i64 %x, 3
  %v2 = xor i64 %x, 4
  %v3 = xor i64 %x, 5
  %v4 = xor i64 %x, 6
  %v5 = xor i64 %x, 7
  %v6 = xor i64 %x, 8
  %v7 = xor i64 %x, 9
  %v8 = xor i64 %x, 10
  %v9 = xor i64 %x, 11
  %v10 = xor i64 %x, 12
  %v11 = xor i64 %x, 13
  %v12 = xor i64 %x, 14
  br label %loop
loop:
  call void (...) @use(i64 %v0, i64 %v1, i64 %v2, i64 %v3, i64 %v4, i64 %v5, i64 %v6, i64 %v7, i64 %v8, i64 %v9, i64 %v10, i64 %v11, i64 %v12)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Negative: registers are plenty.
define ptx_kernel void @few(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@few(
; CHECK-COUNT-2: xor i64 %x,
; CHECK: loop:
; CHECK-NEXT: call
entry:
  %x = load i64, ptr %p
  %v0 = xor i64 %x, 2
  %v1 = xor i64 %x, 3
  br label %loop
loop:
  call void (...) @use(i64 %v0, i64 %v1)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Negative: the place of a product decides what is fused.
define ptx_kernel void @products(ptr %p, i1 %c) "nvvm.maxnreg"="32" {
; CHECK-LABEL: define {{.*}}@products(
; CHECK-COUNT-13: fmul
; CHECK: loop:
; CHECK-NEXT: call
entry:
  %x = load double, ptr %p
  %v0 = fmul double %x, 2.0
  %v1 = fmul double %x, 3.0
  %v2 = fmul double %x, 4.0
  %v3 = fmul double %x, 5.0
  %v4 = fmul double %x, 6.0
  %v5 = fmul double %x, 7.0
  %v6 = fmul double %x, 8.0
  %v7 = fmul double %x, 9.0
  %v8 = fmul double %x, 10.0
  %v9 = fmul double %x, 11.0
  %v10 = fmul double %x, 12.0
  %v11 = fmul double %x, 13.0
  %v12 = fmul double %x, 14.0
  br label %loop
loop:
  call void (...) @use(double %v0, double %v1, double %v2, double %v3, double %v4, double %v5, double %v6, double %v7, double %v8, double %v9, double %v10, double %v11, double %v12)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Positive: the values are needed in an inner loop and after it. Each place computes its own, so
; none stays live through that loop.
define ptx_kernel void @nested(ptr %p, i1 %c) "nvvm.maxnreg"="32" {
; CHECK-LABEL: define {{.*}}@nested(
; CHECK-NOT: xor
; CHECK: {{^}}inner:
; CHECK-COUNT-13: xor i64 %x,
; CHECK: {{^}}tail:
; CHECK-COUNT-13: xor i64 %x,
entry:
  %x = load i64, ptr %p
  %v0 = xor i64 %x, 2
  %v1 = xor i64 %x, 3
  %v2 = xor i64 %x, 4
  %v3 = xor i64 %x, 5
  %v4 = xor i64 %x, 6
  %v5 = xor i64 %x, 7
  %v6 = xor i64 %x, 8
  %v7 = xor i64 %x, 9
  %v8 = xor i64 %x, 10
  %v9 = xor i64 %x, 11
  %v10 = xor i64 %x, 12
  %v11 = xor i64 %x, 13
  %v12 = xor i64 %x, 14
  br label %outer
outer:
  br label %inner
inner:
  call void (...) @use(i64 %v0, i64 %v1, i64 %v2, i64 %v3, i64 %v4, i64 %v5, i64 %v6, i64 %v7, i64 %v8, i64 %v9, i64 %v10, i64 %v11, i64 %v12)
  br i1 %c, label %inner, label %tail
tail:
  call void (...) @use(i64 %v0, i64 %v1, i64 %v2, i64 %v3, i64 %v4, i64 %v5, i64 %v6, i64 %v7, i64 %v8, i64 %v9, i64 %v10, i64 %v11, i64 %v12)
  br i1 %c, label %outer, label %exit
exit:
  ret void
}
