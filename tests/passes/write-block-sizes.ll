; RUN: touch %t
; RUN: %opt -passes=reedcc-write-block-sizes -reedcc-write-block-sizes=%t -S %s | FileCheck %s --check-prefix=KEPT
; RUN: FileCheck %s --input-file=%t --allow-empty --implicit-check-not=open_ --implicit-check-not=stored

target triple = "x86_64-unknown-linux-gnu"

@fixed.name = private constant [6 x i8] c"fixed\00"
@public.name = private constant [12 x i8] c"open_to_all\00"
@sized.name = private constant [11 x i8] c"open_sized\00"
@stored.name = private constant [7 x i8] c"stored\00"

declare i32 @__cudaRegisterFunction(ptr, ptr, ptr)
declare i32 @__cudaPushCallConfiguration(i64, i32, i64, i32, i64, ptr)

; Positive: a helper launches it with 16 x 4 x 2 threads.
; CHECK: fixed 128
define internal void @fixed() {
  ret void
}

; Negative: another file may launch it.
define void @public() {
  ret void
}

; Negative: its block's size is not known.
define internal void @sized() {
  ret void
}

; Negative: its address is kept.
define internal void @stored() {
  ret void
}

define void @launch(ptr %kernel, i32 %depth) {
  %status = call i32 @__cudaPushCallConfiguration(i64 1, i32 1, i64 u0x400000010, i32 %depth, i64 0, ptr null)
  %failed = icmp ne i32 %status, 0
  br i1 %failed, label %end, label %go
go:
  call void %kernel()
  br label %end
end:
  ret void
}

; KEPT: define void @main(
; KEPT-NEXT: call void @launch(ptr @fixed, i32 2)
; KEPT-NOT: define {{.*}}@main
define void @main(i32 %n, ptr %table) {
  call void @launch(ptr @fixed, i32 2)
  call void @launch(ptr @public, i32 2)
  call void @launch(ptr @sized, i32 %n)
  call void @launch(ptr @stored, i32 2)
  store ptr @stored, ptr %table
  ret void
}

define void @register() {
  call i32 @__cudaRegisterFunction(ptr null, ptr @fixed, ptr @fixed.name)
  call i32 @__cudaRegisterFunction(ptr null, ptr @public, ptr @public.name)
  call i32 @__cudaRegisterFunction(ptr null, ptr @sized, ptr @sized.name)
  call i32 @__cudaRegisterFunction(ptr null, ptr @stored, ptr @stored.name)
  ret void
}
