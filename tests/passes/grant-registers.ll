; RUN: %opt -passes=reedcc-grant-registers -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @callee()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)

; Positive: sixteen words are loaded in a row.
; CHECK-LABEL: define {{.*}}@loads(
; CHECK-SAME: [[LOADS:#[0-9]+]]
; CHECK-NEXT: reedcc chose .maxnreg
define ptx_kernel void @loads(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  ret void
}

; Positive: a small kernel keeps full occupancy beside the slow path of its division.
; CHECK-LABEL: define {{.*}}@divides(
; CHECK-SAME: [[DIVIDES:#[0-9]+]]
define ptx_kernel void @divides(ptr %p, double %x) {
  %quotient = fdiv double 3.0, %x
  store double %quotient, ptr %p
  ret void
}

; Positive: it does so even with many loads.
; CHECK-LABEL: define {{.*}}@loads_and_divides(
; CHECK-SAME: [[DIVIDES]]
define ptx_kernel void @loads_and_divides(ptr %p, double %x) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  %quotient = fdiv double 3.0, %x
  store double %quotient, ptr %p
  ret void
}

; Negative: few loads, and few registers.
; CHECK-LABEL: define {{.*}}@few(
; CHECK-NOT: reedcc chose
define ptx_kernel void @few(ptr %p) {
  %a = load <8 x float>, ptr %p
  ret void
}

; Negative: its threads wait for each other, so it takes more loads.
; CHECK-LABEL: define {{.*}}@synchronises(
; CHECK-NOT: reedcc chose
define ptx_kernel void @synchronises(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; Negative: the program sets its own limit.
; CHECK-LABEL: define {{.*}}@bounded(
; CHECK-NOT: reedcc chose
define ptx_kernel void @bounded(ptr %p) "nvvm.maxntid"="256" {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  ret void
}

; Negative: the callee may need more.
; CHECK-LABEL: define {{.*}}@calls(
; CHECK-NOT: reedcc chose
define ptx_kernel void @calls(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  call void @callee()
  ret void
}

; Negative: it may wait for a block that must be running.
; CHECK-LABEL: define {{.*}}@polls(
; CHECK-NOT: reedcc chose
define ptx_kernel void @polls(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  %flag = load volatile i32, ptr %p
  store i32 %flag, ptr %p
  ret void
}

; Negative: it may do so with an atomic operation too.
; CHECK-LABEL: define {{.*}}@polls_by_atomic(
; CHECK-NOT: reedcc chose
define ptx_kernel void @polls_by_atomic(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  %flag = atomicrmw add ptr %p, i32 0 monotonic
  store i32 %flag, ptr %p
  ret void
}

; Negative: or take a lock.
; CHECK-LABEL: define {{.*}}@locks(
; CHECK-NOT: reedcc chose
define ptx_kernel void @locks(ptr %p) {
  %a = load <8 x float>, ptr %p
  %b = load <8 x float>, ptr %p
  %flag = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  store { i32, i1 } %flag, ptr %p
  ret void
}

; CHECK-DAG: attributes [[LOADS]] = { "nvvm.maxnreg"="48" }
; CHECK-DAG: attributes [[DIVIDES]] = { "nvvm.maxnreg"="32" }
