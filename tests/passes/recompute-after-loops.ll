; RUN: %opt -passes=reedcc-recompute-after-loops -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(...)

; Positive: six values follow from one. The copies stand where the paths have joined.
define ptx_kernel void @skipped_loop(ptr %p, i1 %c) "nvvm.maxnreg"="16" {
; CHECK-LABEL: define {{.*}}@skipped_loop(
; CHECK: end:
; CHECK-NEXT: [[HIDDEN:%.*]] = call i32 asm "prmt.b32 {{.*}}(i32 %x)
; CHECK-COUNT-6: xor i32 [[HIDDEN]],
; CHECK-NOT: %v
; CHECK: ret
entry:
  %x = load i32, ptr %p
  %v0 = xor i32 %x, 2
  %v1 = xor i32 %x, 3
  %v2 = xor i32 %x, 4
  %v3 = xor i32 %x, 5
  %v4 = xor i32 %x, 6
  %v5 = xor i32 %x, 7
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  br i1 %c, label %loop, label %end
loop:
  br i1 %c, label %loop, label %exit
exit:
  br label %end
end:
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  ret void
}

; Negative: registers are plenty.
define ptx_kernel void @plenty(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@plenty(
; CHECK: end:
; CHECK-NEXT: call void (...) @use
entry:
  %x = load i32, ptr %p
  %v0 = xor i32 %x, 2
  %v1 = xor i32 %x, 3
  %v2 = xor i32 %x, 4
  %v3 = xor i32 %x, 5
  %v4 = xor i32 %x, 6
  %v5 = xor i32 %x, 7
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  ret void
}

; Negative: the loop holds the values anyway.
define ptx_kernel void @used_in_loop(ptr %p, i1 %c) "nvvm.maxnreg"="16" {
; CHECK-LABEL: define {{.*}}@used_in_loop(
; CHECK: end:
; CHECK-NEXT: call void (...) @use
entry:
  %x = load i32, ptr %p
  %v0 = xor i32 %x, 2
  %v1 = xor i32 %x, 3
  %v2 = xor i32 %x, 4
  %v3 = xor i32 %x, 5
  %v4 = xor i32 %x, 6
  %v5 = xor i32 %x, 7
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  br label %loop
loop:
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  br i1 %c, label %loop, label %end
end:
  call void (...) @use(i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5)
  ret void
}

; Negative: the place of a product decides what is fused.
define ptx_kernel void @products(ptr %p, i1 %c) "nvvm.maxnreg"="16" {
; CHECK-LABEL: define {{.*}}@products(
; CHECK: end:
; CHECK-NEXT: call void (...) @use
entry:
  %x = load float, ptr %p
  %v0 = fmul float %x, 2.0
  %v1 = fmul float %x, 3.0
  %v2 = fmul float %x, 4.0
  %v3 = fmul float %x, 5.0
  %v4 = fmul float %x, 6.0
  %v5 = fmul float %x, 7.0
  call void (...) @use(float %v0, float %v1, float %v2, float %v3, float %v4, float %v5)
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  call void (...) @use(float %v0, float %v1, float %v2, float %v3, float %v4, float %v5)
  ret void
}
