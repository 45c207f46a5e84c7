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

; Positive: four loops of run-time length would become twelve.
define ptx_kernel void @nest(ptr %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@nest(
; CHECK: br i1 %more, label %outer, label %exit, !llvm.loop [[NEST:![0-9]+]]
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %a
a:
  %a.j = phi i32 [ 0, %outer ], [ %a.next, %a ]
  store i32 %a.j, ptr %out
  %a.next = add nsw i32 %a.j, 1
  %a.again = icmp slt i32 %a.next, %n
  br i1 %a.again, label %a, label %b
b:
  %b.j = phi i32 [ 0, %a ], [ %b.next, %b ]
  %b.next = add nsw i32 %b.j, 1
  %b.again = icmp slt i32 %b.next, %n
  br i1 %b.again, label %b, label %c
c:
  %c.j = phi i32 [ 0, %b ], [ %c.next, %c ]
  %c.next = add nsw i32 %c.j, 1
  %c.again = icmp slt i32 %c.next, %n
  br i1 %c.again, label %c, label %d
d:
  %d.j = phi i32 [ 0, %c ], [ %d.next, %d ]
  %d.next = add nsw i32 %d.j, 1
  %d.again = icmp slt i32 %d.next, %n
  br i1 %d.again, label %d, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, 3
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Negative: the first one's length is known in each copy, which leaves three.
define ptx_kernel void @triangle(ptr %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@triangle(
; CHECK: br i1 %more, label %outer, label %exit{{$}}
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %a
a:
  %a.j = phi i32 [ 0, %outer ], [ %a.next, %a ]
  store i32 %a.j, ptr %out
  %a.next = add nsw i32 %a.j, 1
  %a.again = icmp slt i32 %a.next, %i
  br i1 %a.again, label %a, label %b
b:
  %b.j = phi i32 [ 0, %a ], [ %b.next, %b ]
  %b.next = add nsw i32 %b.j, 1
  %b.again = icmp slt i32 %b.next, %n
  br i1 %b.again, label %b, label %c
c:
  %c.j = phi i32 [ 0, %b ], [ %c.next, %c ]
  %c.next = add nsw i32 %c.j, 1
  %c.again = icmp slt i32 %c.next, %n
  br i1 %c.again, label %c, label %d
d:
  %d.j = phi i32 [ 0, %c ], [ %d.next, %d ]
  %d.next = add nsw i32 %d.j, 1
  %d.again = icmp slt i32 %d.next, %n
  br i1 %d.again, label %d, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, 3
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Negative: unrolling may free the local array.
define ptx_kernel void @local(ptr %out, i32 %n) {
; CHECK-LABEL: define {{.*}}@local(
; CHECK: br i1 %more, label %outer, label %exit{{$}}
entry:
  %array = alloca [3 x i32]
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %a
a:
  %a.j = phi i32 [ 0, %outer ], [ %a.next, %a ]
  store i32 %a.j, ptr %array
  %a.next = add nsw i32 %a.j, 1
  %a.again = icmp slt i32 %a.next, %n
  br i1 %a.again, label %a, label %b
b:
  %b.j = phi i32 [ 0, %a ], [ %b.next, %b ]
  %b.next = add nsw i32 %b.j, 1
  %b.again = icmp slt i32 %b.next, %n
  br i1 %b.again, label %b, label %c
c:
  %c.j = phi i32 [ 0, %b ], [ %c.next, %c ]
  %c.next = add nsw i32 %c.j, 1
  %c.again = icmp slt i32 %c.next, %n
  br i1 %c.again, label %c, label %d
d:
  %d.j = phi i32 [ 0, %c ], [ %d.next, %d ]
  %d.next = add nsw i32 %d.j, 1
  %d.again = icmp slt i32 %d.next, %n
  br i1 %d.again, label %d, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, 3
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; CHECK: [[LOOP]] = distinct !{[[LOOP]], [[COUNT:![0-9]+]]}
; CHECK: [[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
; CHECK: [[NEST]] = distinct !{[[NEST]], [[ONCE:![0-9]+]]}
; CHECK: [[ONCE]] = !{!"llvm.loop.unroll.count", i32 1}
