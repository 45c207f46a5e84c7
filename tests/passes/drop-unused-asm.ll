; RUN: %opt -passes=reedcc-drop-unused-asm -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: nothing uses the second load, and then nothing the first.
define void @unused(ptr %p) {
; CHECK-LABEL: define {{.*}}@unused(
; CHECK-NEXT: ret void
  %q = call ptr asm sideeffect "ld.u64 $0, [$1];", "=l,l"(ptr %p), !reedcc.removable !{}
  %x = call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %q), !reedcc.removable !{}
  ret void
}

; Negative: the result is used.
define i32 @used(ptr %p) {
; CHECK-LABEL: define {{.*}}@used(
; CHECK: %x = call i32 asm
  %x = call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %p), !reedcc.removable !{}
  ret i32 %x
}

; Negative: the statement is volatile, or does more than read.
define void @unmarked(ptr %p) {
; CHECK-LABEL: define {{.*}}@unmarked(
; CHECK: %x = call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %p)
  %x = call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %p)
  ret void
}
