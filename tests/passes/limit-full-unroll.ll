; RUN: %opt -passes=reedcc-limit-full-unroll -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: 80 words would be held all through the outer loop.
define ptx_kernel void @hoisted(ptr noalias %in, ptr noalias %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@hoisted(
; CHECK: br i1 %again, label %inner, label %latch, !llvm.loop [[LOOP:![0-9]+]]
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %element = getelementptr <4 x float>, ptr %in, i32 %j
  %value = load <4 x float>, ptr %element
  store <4 x float> %value, ptr %out
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, 20
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Negative: 64 words fit.
define ptx_kernel void @few(ptr noalias %in, ptr noalias %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@few(
; CHECK: br i1 %again, label %inner, label %latch{{$}}
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %element = getelementptr <4 x float>, ptr %in, i32 %j
  %value = load <4 x float>, ptr %element
  store <4 x float> %value, ptr %out
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, 16
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Negative: the store may change them, so they stay in the loop.
define ptx_kernel void @changed(ptr %in, ptr %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@changed(
; CHECK: br i1 %again, label %inner, label %latch{{$}}
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %element = getelementptr <4 x float>, ptr %in, i32 %j
  %value = load <4 x float>, ptr %element
  store <4 x float> %value, ptr %out
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, 20
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Negative: each round of the outer loop reads others.
define ptx_kernel void @moving(ptr noalias %in, ptr noalias %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@moving(
; CHECK: br i1 %again, label %inner, label %latch{{$}}
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %element = getelementptr [20 x <4 x float>], ptr %in, i32 %i, i32 %j
  %value = load <4 x float>, ptr %element
  store <4 x float> %value, ptr %out
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, 20
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; CHECK: [[LOOP]] = distinct !{[[LOOP]], [[COUNT:![0-9]+]]}
; CHECK: [[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
