; RUN: %opt -passes=reedcc-lower-long-double -S %s | FileCheck %s --implicit-check-not=x86_fp80

target triple = "nvptx64-nvidia-cuda"

; Positive: memory holds the host's bits, in the host's layout.
; CHECK: @one = addrspace(1) global { i8, i128 } { i8 1, i128 302222231531620438900736 }
; CHECK: @foreign = external addrspace(1) global [2 x i128]
@one = addrspace(1) global { i8, x86_fp80 } { i8 1, x86_fp80 0xK3FFF8000000000000000 }
@foreign = external addrspace(1) global [2 x x86_fp80]

; Positive: arithmetic is done in double, and stays there from one operation to the next.
define i1 @computes(ptr %p) {
; CHECK-LABEL: define {{.*}}@computes(
; CHECK: %x = load i128, ptr
; CHECK: [[SUM:%.*]] = fadd double {{.*}}, 1.0
; CHECK: [[ROOT:%.*]] = call double @llvm.sqrt.f64(double [[SUM]])
; CHECK: store i128
; CHECK: fcmp olt double [[ROOT]], [[SUM]]
  %x = load x86_fp80, ptr %p
  %sum = fadd x86_fp80 %x, 0xK3FFF8000000000000000
  %root = call x86_fp80 @llvm.sqrt.f80(x86_fp80 %sum)
  store x86_fp80 %root, ptr %p
  %less = fcmp olt x86_fp80 %root, %sum
  ret i1 %less
}

; Positive: signatures, locals and addresses change their type.
define x86_fp80 @moves(x86_fp80 %x, ptr byval({ x86_fp80 }) %s, i64 %i) {
; CHECK-LABEL: define {{.*}}@moves(
; CHECK-SAME: i128 [[X:%[a-z0-9]+]], ptr byval({ i128 })
; CHECK-NEXT: alloca [4 x i128], align 16
; CHECK-NEXT: getelementptr i128, ptr %a,
; CHECK-NEXT: call i128 @moves(i128 [[X]], ptr byval({ i128 }) %element
  %a = alloca [4 x x86_fp80], align 16
  %element = getelementptr x86_fp80, ptr %a, i64 %i
  %y = call x86_fp80 @moves(x86_fp80 %x, ptr byval({ x86_fp80 }) %element, i64 0)
  ret x86_fp80 %y
}

; Positive: the GPU's printf expects a double, with the next argument right behind it.
%printf_args = type { x86_fp80, i32 }

define void @prints(x86_fp80 %x) {
; CHECK-LABEL: define {{.*}}@prints(
; CHECK: store double {{.*}}, align 8
; CHECK: getelementptr inbounds { double, i32 }, ptr %buffer, i32 0, i32 1
  %buffer = alloca %printf_args
  %first = getelementptr inbounds %printf_args, ptr %buffer, i32 0, i32 0
  store x86_fp80 %x, ptr %first
  %second = getelementptr inbounds %printf_args, ptr %buffer, i32 0, i32 1
  store i32 5, ptr %second
  ret void
}

; Negative: a copy keeps all 64 bits of the significand.
define void @copies(ptr %from, ptr %to) {
; CHECK-LABEL: define {{.*}}@copies(
; CHECK-NEXT: %x = load i128, ptr
; CHECK-NEXT: store i128 %x, ptr
  %x = load x86_fp80, ptr %from
  store x86_fp80 %x, ptr %to
  ret void
}

; Negative: double and __int128 are what they were.
define i128 @others(double %x) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: %y = fmul double %x, %x
; CHECK: %z = fptosi double %y to i128
  %y = fmul double %x, %x
  %z = fptosi double %y to i128
  ret i128 %z
}
