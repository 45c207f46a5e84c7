; RUN: %opt -passes=reedcc-hoist-short-arms -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the sum runs on both paths, and its block is gone.
define i32 @short(i1 %c, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@short(
; CHECK: %y = add i32 %x, 1
; CHECK-NEXT: br i1 %c, label %then, label %join
; CHECK: phi i32 [ %loaded, %then ], [ %y, %entry ]
entry:
  br i1 %c, label %then, label %else
then:
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", ""()
  %loaded = load i32, ptr %p
  br label %join
else:
  %y = add i32 %x, 1
  br label %join
join:
  %chosen = phi i32 [ %loaded, %then ], [ %y, %else ]
  ret i32 %chosen
}

; Negative: the division may trap.
define i32 @traps(i1 %c, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@traps(
; CHECK: br i1 %c, label %then, label %else
entry:
  br i1 %c, label %then, label %else
then:
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", ""()
  %loaded = load i32, ptr %p
  br label %join
else:
  %y = udiv i32 1, %x
  br label %join
join:
  %chosen = phi i32 [ %loaded, %then ], [ %y, %else ]
  ret i32 %chosen
}

; Negative: the other path would pay too much.
define i32 @long(i1 %c, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@long(
; CHECK: br i1 %c, label %then, label %else
entry:
  br i1 %c, label %then, label %else
then:
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", ""()
  %loaded = load i32, ptr %p
  br label %join
else:
  %a = mul i32 %x, %x
  %b = mul i32 %a, %a
  %d = mul i32 %b, %b
  %e = mul i32 %d, %d
  %f = mul i32 %e, %e
  %y = mul i32 %f, %f
  br label %join
join:
  %chosen = phi i32 [ %loaded, %then ], [ %y, %else ]
  ret i32 %chosen
}

; Negative: other kernels lose by it.
define i32 @ordinary(i1 %c, ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@ordinary(
; CHECK: br i1 %c, label %then, label %else
entry:
  br i1 %c, label %then, label %else
then:
  %loaded = load i32, ptr %p
  br label %join
else:
  %y = add i32 %x, 1
  br label %join
join:
  %chosen = phi i32 [ %loaded, %then ], [ %y, %else ]
  ret i32 %chosen
}
