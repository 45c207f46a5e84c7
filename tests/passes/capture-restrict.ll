; RUN: %opt -passes=reedcc-capture-restrict -S %s | FileCheck %s
; RUN: %opt -passes='reedcc-capture-restrict,function(dse,gvn)' %s | llc -mcpu=sm_75 -O3 | FileCheck %s --check-prefix=PTX

target triple = "nvptx64-nvidia-cuda"

declare void @foreign()
declare void @fails() noreturn

define void @synchronize() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; Positive: other threads read the first store and change the memory between the barriers. Neither
; the optimiser nor the back end's own GVN may conclude otherwise.
; PTX-LABEL: .entry exchange(
; PTX: st.global
; PTX: bar.sync
; PTX: bar.sync
; PTX: ld.global
; PTX: st.global
define ptx_kernel void @exchange(ptr noalias %p, i64 %i, ptr %other) {
; CHECK-LABEL: define {{.*}}@exchange(
; CHECK-SAME: ptr noalias %p
; CHECK-NEXT: call void (...) @llvm.fake.use(ptr %p)
; CHECK-NOT: fake.use
; CHECK: ret void
  %next = add i64 %i, 1
  %own = getelementptr inbounds i32, ptr %p, i64 %next
  store i32 1, ptr %own
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %value = load i32, ptr %own
  %sum = add i32 %value, 1
  store i32 %sum, ptr %own
  ret void
}

; Positive: the barrier is in a callee.
define ptx_kernel void @through_callee(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@through_callee(
; CHECK: @llvm.fake.use(ptr %p)
  call void @synchronize()
  ret void
}

; Positive: another file's function may hold one.
define ptx_kernel void @through_declaration(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@through_declaration(
; CHECK: @llvm.fake.use(ptr %p)
  call void @foreign()
  ret void
}

; Positive: so may an unknown one.
define ptx_kernel void @through_pointer(ptr noalias %p, ptr %function) {
; CHECK-LABEL: define {{.*}}@through_pointer(
; CHECK: @llvm.fake.use(ptr %p)
  call void %function()
  ret void
}

; Positive: threads also talk across fences.
define ptx_kernel void @fenced(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@fenced(
; CHECK: @llvm.fake.use(ptr %p)
  fence seq_cst
  ret void
}

; Positive: inlining would turn a helper's attribute into scopes that exclude the barrier.
define void @helper(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@helper(
; CHECK-SAME: ptr %p)
; CHECK-NOT: fake.use
; CHECK: ret void
  call void @synchronize()
  ret void
}

; Negative: nothing here lets the thread see what others wrote.
define ptx_kernel void @alone(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@alone(
; CHECK-NOT: fake.use
; CHECK: ret void
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr %p
  call void @fails()
  ret void
}

; Negative: nor here, so the helper keeps its promise.
define void @quiet_helper(ptr noalias %p) {
; CHECK-LABEL: define {{.*}}@quiet_helper(
; CHECK-SAME: ptr noalias %p)
  store i32 0, ptr %p
  ret void
}

; Negative: a by-value parameter is the thread's own.
define ptx_kernel void @by_value(ptr noalias byval(i32) %s) {
; CHECK-LABEL: define {{.*}}@by_value(
; CHECK-NOT: fake.use
; CHECK: ret void
  call void @synchronize()
  ret void
}
