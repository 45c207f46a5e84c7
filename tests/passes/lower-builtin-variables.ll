; RUN: %opt -passes=reedcc-lower-builtin-variables -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@threadIdx = external addrspace(1) constant [3 x i32]
@gridDim = external addrspace(1) constant [3 x i32]
@blockIdx = addrspace(1) constant [3 x i32] zeroinitializer

; Positive: each field is a special register.
define void @fields() {
; CHECK-LABEL: define {{.*}}@fields(
; CHECK: call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.nctaid.z()
; CHECK-NEXT: ret void
  %x = load i32, ptr addrspace(1) @threadIdx
  %z = load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @gridDim to ptr), i64 8)
  ret void
}

; Positive: the whole variable is copied from a local one.
define void @whole(ptr %to) {
; CHECK-LABEL: define {{.*}}@whole(
; CHECK: [[COPY:%.*]] = alloca [3 x i32]
; CHECK: sreg.tid.x
; CHECK: sreg.tid.y
; CHECK: sreg.tid.z
; CHECK: @llvm.memcpy{{.*}}(ptr %to, ptr [[COPY]],
  call void @llvm.memcpy(ptr %to, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr), i64 12, i1 false)
  ret void
}

; Negative: these read no single field.
define void @no_field(i64 %i) {
; CHECK-LABEL: define {{.*}}@no_field(
; CHECK-NOT: @llvm.nvvm.read
; CHECK: ret void
  %two = load i64, ptr addrspace(1) @threadIdx
  %between = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @threadIdx, i64 2)
  %address = getelementptr i32, ptr addrspace(1) @threadIdx, i64 %i
  %any = load i32, ptr addrspace(1) %address
  ret void
}

; Negative: the program defines a variable of that name.
define void @own() {
; CHECK-LABEL: define {{.*}}@own(
; CHECK-NOT: @llvm.nvvm.read
; CHECK: ret void
  %x = load i32, ptr addrspace(1) @blockIdx
  ret void
}
