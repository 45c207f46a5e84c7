; RUN: %opt -passes=reedcc-per-thread-stream -S %s | FileCheck %s
; RUN: sed 's/!"per-thread-stream"/!"other"/' %s | %opt -passes=reedcc-per-thread-stream -S | FileCheck %s --check-prefix=LEGACY

target triple = "x86_64-unknown-linux-gnu"

declare i32 @cudaLaunchKernel(ptr)

; Positive: the file asks for per-thread default streams.
define void @stub(ptr %kernel) {
; CHECK-LABEL: define {{.*}}@stub(
; CHECK: call i32 @cudaLaunchKernel_ptsz(ptr %kernel)
  call i32 @cudaLaunchKernel(ptr %kernel)
  ret void
}

; Negative: without that fact the launch goes to the legacy stream.
; LEGACY: call i32 @cudaLaunchKernel(ptr %kernel)
!reedcc.unit = !{!0}
!0 = !{!"per-thread-stream"}
