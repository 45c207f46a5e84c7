; RUN: %clang --target=nvptx64-nvidia-cuda -march=sm_75 -O3 -S %s -o - | FileCheck %s
; RUN: %clang --target=nvptx64-nvidia-cuda -march=sm_75 -O3 -S %s -o %t -mllvm -opt-bisect-limit=-1 2>&1 | FileCheck %s --check-prefix=PASSES --implicit-check-not=slsr

target triple = "nvptx64-nvidia-cuda"

; Positive: for i = INT_MAX the second index is negative, so its address is not the first plus 4.
; CHECK: .entry wraps(
; CHECK-NOT: +4]
; CHECK: ret;
define ptx_kernel void @wraps(ptr %a, i32 %i) {
  %first = sext i32 %i to i64
  %p = getelementptr i32, ptr %a, i64 %first
  store volatile i32 1, ptr %p
  %next = add i32 %i, 1
  %second = sext i32 %next to i64
  %q = getelementptr i32, ptr %a, i64 %second
  store volatile i32 2, ptr %q
  ret void
}

; Negative: the back end's other passes still run, and can be bisected.
; PASSES: BISECT: running pass {{.*}} separate-const-offset-from-gep on
!reedcc.unit = !{}
