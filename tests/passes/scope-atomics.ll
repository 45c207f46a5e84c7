; RUN: %opt -passes=reedcc-scope-atomics -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: atomicAdd has device scope, and is to be relaxed.
define void @_ZL12__iAtomicAddPii(ptr %p) {
; CHECK-LABEL: define {{.*}}@_ZL12__iAtomicAddPii(
; CHECK: atomicrmw add ptr %p, i32 1 syncscope("device") seq_cst, align 4, !reedcc.relaxed
  atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}

; Positive: so has atomicCAS.
define void @_ZL12__iAtomicCASPiii(ptr %p) {
; CHECK-LABEL: define {{.*}}@_ZL12__iAtomicCASPiii(
; CHECK: syncscope("device") seq_cst seq_cst, align 4, !reedcc.relaxed
  cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
  ret void
}

; Negative: atomicAdd_system keeps its scope, though it is relaxed too.
define void @_ZL19__iAtomicAdd_systemPii(ptr %p) {
; CHECK-LABEL: define {{.*}}@_ZL19__iAtomicAdd_systemPii(
; CHECK: atomicrmw add ptr %p, i32 1 seq_cst, align 4, !reedcc.relaxed
  atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}

; Negative: the program asked for this ordering and scope.
define void @_ZL11myAtomicAddPi(ptr %p) {
; CHECK-LABEL: define {{.*}}@_ZL11myAtomicAddPi(
; CHECK: atomicrmw add ptr %p, i32 1 seq_cst, align 4{{$}}
  atomicrmw add ptr %p, i32 1 seq_cst, align 4
  ret void
}
