; RUN: %opt -passes=reedcc-register-first -S %s | FileCheck %s
; RUN: sed s/@__cuda_module_ctor/@third/ %s | %opt -passes=reedcc-register-first -S | FileCheck %s --check-prefix=PLAIN

target triple = "x86_64-unknown-linux-gnu"

; Positive: a constructor may launch a kernel, so registration goes first. The others keep their
; order.
; CHECK: @llvm.global_ctors = {{.*}} @__cuda_module_ctor, {{.*}} @first, {{.*}} @second,
%entry = type { i32, ptr, ptr }
@llvm.global_ctors = appending global [3 x %entry] [
  %entry { i32 65535, ptr @first, ptr null },
  %entry { i32 65535, ptr @second, ptr null },
  %entry { i32 65535, ptr @__cuda_module_ctor, ptr null }]

; Negative: the file registers no device code.
; PLAIN: @llvm.global_ctors = {{.*}} @first, {{.*}} @second, {{.*}} @third,

declare void @first()
declare void @second()
declare void @__cuda_module_ctor()
