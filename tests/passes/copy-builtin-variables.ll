; RUN: %opt -passes=reedcc-copy-builtin-variables -S %s | FileCheck %s --implicit-check-not=@threadIdx

target triple = "nvptx64-nvidia-cuda"

@threadIdx = external addrspace(1) constant [3 x i32]

declare void @use(ptr)

; Positive: no memory holds the variable, so its address is that of one copy for the function.
define void @addressed() {
; CHECK-LABEL: define {{.*}}@addressed(
; CHECK: [[COPY:%.*]] = alloca [3 x i32]
; CHECK: sreg.tid.x
; CHECK: sreg.tid.y
; CHECK: sreg.tid.z
; CHECK-COUNT-2: call void @use(ptr [[COPY]])
  call void @use(ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr))
  call void @use(ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr))
  ret void
}

; Negative: a field's value needs no copy.
define i32 @read() {
; CHECK-LABEL: define {{.*}}@read(
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: ret i32
  %x = load i32, ptr addrspace(1) @threadIdx
  ret i32 %x
}
