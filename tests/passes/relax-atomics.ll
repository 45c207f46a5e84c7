; RUN: %opt -passes=reedcc-relax-atomics -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: CUDA promises no ordering for the marked operations.
define void @marked(ptr %p) {
; CHECK-LABEL: define {{.*}}@marked(
; CHECK: atomicrmw add ptr %p, i32 1 syncscope("device") monotonic,
; CHECK: cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic,
  atomicrmw add ptr %p, i32 1 syncscope("device") seq_cst, !reedcc.relaxed !{}
  cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst, !reedcc.relaxed !{}
  ret void
}

; Negative: the program asked for these orderings.
define void @unmarked(ptr %p) {
; CHECK-LABEL: define {{.*}}@unmarked(
; CHECK: atomicrmw add ptr %p, i32 1 seq_cst
; CHECK: cmpxchg ptr %p, i32 0, i32 1 acq_rel acquire
  atomicrmw add ptr %p, i32 1 seq_cst
  cmpxchg ptr %p, i32 0, i32 1 acq_rel acquire
  ret void
}
