; RUN: %opt -passes=reedcc-merge-guarded-asm -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: one statement, still volatile, stands in front of both branches.
define i32 @repeated(i1 %p, i1 %q, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@repeated(
; CHECK: %a = call i32 asm sideeffect
; CHECK-NEXT: br i1 %p
; CHECK-NOT: asm
; CHECK: %result = phi i32 [ %a, %second ]
entry:
  br i1 %p, label %first, label %between
first:
  %a = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %x)
  br label %between
between:
  %sum = phi i32 [ %a, %first ], [ 0, %entry ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %x)
  br label %end
end:
  %result = phi i32 [ %b, %second ], [ %sum, %between ]
  ret i32 %result
}

; Negative: the operands differ.
define i32 @other_operand(i1 %p, i1 %q, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@other_operand(
; CHECK: [ %b, %second ]
entry:
  br i1 %p, label %first, label %between
first:
  %a = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %x)
  br label %between
between:
  %sum = phi i32 [ %a, %first ], [ 0, %entry ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %y)
  br label %end
end:
  %result = phi i32 [ %b, %second ], [ %sum, %between ]
  ret i32 %result
}

; Negative: the carry flag may have changed.
define i32 @carry(i1 %p, i1 %q, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@carry(
; CHECK: [ %b, %second ]
entry:
  br i1 %p, label %first, label %between
first:
  %a = call i32 asm sideeffect "addc.u32 $0, $1, 0;", "=r,r"(i32 %x)
  br label %between
between:
  %sum = phi i32 [ %a, %first ], [ 0, %entry ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "addc.u32 $0, $1, 0;", "=r,r"(i32 %x)
  br label %end
end:
  %result = phi i32 [ %b, %second ], [ %sum, %between ]
  ret i32 %result
}

; Negative: the statement also serves as a barrier for the compiler.
define i32 @clobber(i1 %p, i1 %q, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@clobber(
; CHECK: [ %b, %second ]
entry:
  br i1 %p, label %first, label %between
first:
  %a = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r,~{memory}"(i32 %x)
  br label %between
between:
  %sum = phi i32 [ %a, %first ], [ 0, %entry ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r,~{memory}"(i32 %x)
  br label %end
end:
  %result = phi i32 [ %b, %second ], [ %sum, %between ]
  ret i32 %result
}

; Negative: a special register is read again on purpose.
define i32 @read_again(i1 %p, i1 %q, i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@read_again(
; CHECK: [ %b, %second ]
entry:
  br i1 %p, label %first, label %between
first:
  %a = call i32 asm sideeffect "mov.u32 $0, %tid.x;", "=r"()
  br label %between
between:
  %sum = phi i32 [ %a, %first ], [ 0, %entry ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "mov.u32 $0, %tid.x;", "=r"()
  br label %end
end:
  %result = phi i32 [ %b, %second ], [ %sum, %between ]
  ret i32 %result
}

; Negative: a statement does not leave its loop.
define i32 @in_loop(i1 %p, i1 %q, i32 %x) {
; CHECK-LABEL: define {{.*}}@in_loop(
; CHECK: [ %b, %second ]
entry:
  br i1 %p, label %first, label %loop
first:
  %a = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %x)
  br label %loop
loop:
  %value = phi i32 [ 0, %entry ], [ %a, %first ], [ %b, %second ]
  br i1 %q, label %second, label %end
second:
  %b = call i32 asm sideeffect "brev.b32 $0, $1;", "=r,r"(i32 %x)
  br label %loop
end:
  ret i32 %value
}
