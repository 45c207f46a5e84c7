; RUN: %opt -passes=reedcc-drop-array-fills -S %s | FileCheck %s --implicit-check-not='// unset'

target triple = "nvptx64-nvidia-cuda"

; Positive: the fill never runs, also where LLVM has made stores of it, and what was read from it is
; zero.
define i32 @filled(ptr %a) {
; CHECK-LABEL: define {{.*}}@filled(
; CHECK-NEXT: ret i32 0
  %word = call i32 asm "mov.b32 $0, 0; // unset", "=r"()
  %byte = trunc i32 %word to i8
  call void @llvm.memset(ptr %a, i8 %byte, i64 16, i1 false)
  %wide = zext i8 %byte to i32
  %spread = mul i32 %wide, 16843009
  store i32 %spread, ptr %a
  ret i32 %spread
}

; Negative: a volatile store stays, and so does one whose value is partly set.
define void @real_stores(ptr %a, i32 %low) {
; CHECK-LABEL: define {{.*}}@real_stores(
; CHECK: store volatile i32
; CHECK: %high = and i32 0, -256
; CHECK: store i32 %both, ptr %a
  %word = call i32 asm "mov.b32 $0, 0; // unset", "=r"()
  store volatile i32 %word, ptr %a
  %high = and i32 %word, -256
  %both = or i32 %high, %low
  store i32 %both, ptr %a
  ret void
}

; Negative: this is the program's own statement.
define void @own(ptr %a) {
; CHECK-LABEL: define {{.*}}@own(
; CHECK: store i32 %word, ptr %a
  %word = call i32 asm "mov.b32 $0, 0;", "=r"()
  store i32 %word, ptr %a
  ret void
}
