; RUN: %opt -passes=reedcc-merge-arms -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: only the index differs. The address keeps the promises that both made.
define ptx_kernel void @alike(i1 %c, ptr %p, i64 %i, i64 %j, float %x, ptr %out) {
; CHECK-LABEL: define {{.*}}@alike(
; CHECK: [[INDEX:%.*]] = phi i64 [ %i, %then ], [ %j, %else ]
; CHECK-NEXT: [[ADDRESS:%.*]] = getelementptr float, ptr %p, i64 [[INDEX]]
; CHECK-NEXT: [[VALUE:%.*]] = load float, ptr [[ADDRESS]]
; CHECK-NEXT: fmul float [[VALUE]], %x
entry:
  br i1 %c, label %then, label %else
then:
  %first = getelementptr inbounds float, ptr %p, i64 %i
  %a = load float, ptr %first
  %scaledA = fmul float %a, %x
  br label %join
else:
  %second = getelementptr float, ptr %p, i64 %j
  %b = load float, ptr %second
  %scaledB = fmul float %b, %x
  br label %join
join:
  %chosen = phi float [ %scaledA, %then ], [ %scaledB, %else ]
  store float %chosen, ptr %out
  ret void
}

; Negative: one arm writes behind its load.
define ptx_kernel void @stores(i1 %c, ptr %p, i64 %i, i64 %j, float %x, ptr %out) {
; CHECK-LABEL: define {{.*}}@stores(
; CHECK: phi float [ %scaledA, %then ], [ %scaledB, %else ]
entry:
  br i1 %c, label %then, label %else
then:
  %first = getelementptr inbounds float, ptr %p, i64 %i
  %a = load float, ptr %first
  %scaledA = fmul float %a, %x
  br label %join
else:
  %second = getelementptr float, ptr %p, i64 %j
  %b = load float, ptr %second
  store float 0.0, ptr %out
  %scaledB = fmul float %b, %x
  br label %join
join:
  %chosen = phi float [ %scaledA, %then ], [ %scaledB, %else ]
  store float %chosen, ptr %out
  ret void
}

; Negative: the arms compute different things.
define ptx_kernel void @differs(i1 %c, ptr %p, i64 %i, i64 %j, float %x, ptr %out) {
; CHECK-LABEL: define {{.*}}@differs(
; CHECK: phi float [ %scaledA, %then ], [ %scaledB, %else ]
entry:
  br i1 %c, label %then, label %else
then:
  %first = getelementptr inbounds float, ptr %p, i64 %i
  %a = load float, ptr %first
  %scaledA = fmul float %a, %x
  br label %join
else:
  %second = getelementptr float, ptr %p, i64 %j
  %b = load float, ptr %second
  %scaledB = fadd float %b, %x
  br label %join
join:
  %chosen = phi float [ %scaledA, %then ], [ %scaledB, %else ]
  store float %chosen, ptr %out
  ret void
}

; Negative: the array may yet go into registers.
define ptx_kernel void @local(i1 %c, i32 %unused, i64 %i, i64 %j, float %x, ptr %out) {
; CHECK-LABEL: define {{.*}}@local(
; CHECK: phi float [ %scaledA, %then ], [ %scaledB, %else ]
entry:
  %p = alloca [4 x float]
  br i1 %c, label %then, label %else
then:
  %first = getelementptr inbounds float, ptr %p, i64 %i
  %a = load float, ptr %first
  %scaledA = fmul float %a, %x
  br label %join
else:
  %second = getelementptr float, ptr %p, i64 %j
  %b = load float, ptr %second
  %scaledB = fmul float %b, %x
  br label %join
join:
  %chosen = phi float [ %scaledA, %then ], [ %scaledB, %else ]
  store float %chosen, ptr %out
  ret void
}
