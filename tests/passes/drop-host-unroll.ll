; RUN: %opt -passes=reedcc-drop-host-unroll -S %s | FileCheck %s --implicit-check-not=unroll.enable

target triple = "x86_64-pc-linux-gnu"

; Positive: the hint goes, and the promise beside it stays.
; CHECK-DAG: !"llvm.loop.mustprogress"
define void @bare(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; Negative: GCC obeys a count in its own pragma.
; CHECK-DAG: !"llvm.loop.unroll.count"
define void @counted(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !3
exit:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.unroll.enable"}
!2 = !{!"llvm.loop.mustprogress"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.count", i32 4}
