; RUN: %opt -passes=reedcc-drop-host-references -S %s | FileCheck %s --implicit-check-not=__clang_gpu_used_external

target triple = "nvptx64-nvidia-cuda"

; Positive: clang's list would declare the kernel as a plain function.
@__clang_gpu_used_external = internal global [1 x ptr] [ptr @kernel]
declare void @kernel()

; Negative: the program's own entries stay.
; CHECK: @llvm.compiler.used = appending global [1 x ptr] [ptr @kept]
@kept = internal global i32 0
@llvm.compiler.used = appending global [2 x ptr] [ptr @__clang_gpu_used_external, ptr @kept], section "llvm.metadata"
