; RUN: %opt -passes=reedcc-trap-null-accesses -S %s | FileCheck %s --check-prefixes=CHECK,DEVICE
; RUN: %opt -passes=reedcc-trap-null-accesses -S %s -mtriple=x86_64-linux-gnu | FileCheck %s --check-prefixes=CHECK,HOST

target triple = "nvptx64-nvidia-cuda"

; Positive: the program means to stop here.
define void @store() {
; DEVICE: call void @llvm.trap()
; DEVICE-NEXT: ret void
; HOST: store volatile i32 0, ptr null
  store i32 0, ptr null
  ret void
}

; Positive: it reads a field of no object.
define i32 @field() {
; DEVICE: call void @llvm.trap()
; HOST: load volatile i32
  %value = load i32, ptr getelementptr inbounds (i8, ptr null, i64 8)
  ret i32 %value
}

; Negative: zero is an address in shared memory, LLVM keeps a volatile access, and nvcc drops an
; unused load.
define void @others(ptr %p) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: store i32 0, ptr addrspace(3) null
; CHECK: store volatile i32 0, ptr null
; CHECK: %unused = load i32, ptr null
; CHECK: store ptr null, ptr %p
  store i32 0, ptr addrspace(3) null
  store volatile i32 0, ptr null
  %unused = load i32, ptr null
  store ptr null, ptr %p
  ret void
}
