; RUN: (%opt -passes=reedcc-verify-source-facts -S %s 2>&1; echo "status $?") | FileCheck %s
; RUN: (sed /^declare/d %s | %opt -passes=reedcc-verify-source-facts -S -mtriple=x86_64-linux-gnu) | FileCheck %s --check-prefix=ACCEPTED
; RUN: (%opt -passes=reedcc-verify-source-facts -S %s -mtriple=x86_64-linux-gnu 2>&1; echo "status $?") | FileCheck %s
; RUN: sed s/other.unit/reedcc.unit/ %s | %opt -passes=reedcc-verify-source-facts -S | FileCheck %s --check-prefix=ACCEPTED

target triple = "nvptx64-nvidia-cuda"

; Positive: device code lacks the front end's facts, and so does host code that launches a kernel.
; CHECK: error: reedcc's passes need the facts that its front end records
; CHECK: status 1
declare i32 @__cudaPopCallConfiguration(ptr, ptr, ptr, ptr)

; Negative: plain host code needs no facts, and device code that has them is accepted.
; ACCEPTED: define void @f()
define void @f() {
  ret void
}

!other.unit = !{}
