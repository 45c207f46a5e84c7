; RUN: %opt -passes=reedcc-register-ascii-names -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK: @name = private constant [8 x i8] c"gr\C3\B6\C3\9Fe\00"
; CHECK: [[ASCII:@[0-9]+]] = private {{.*}} c"gr_u00f6_u00dfe\00"
@name = private constant [8 x i8] c"gr\C3\B6\C3\9Fe\00"
@ascii = private constant [5 x i8] c"size\00"

declare void @__cudaRegisterVar(ptr)
declare i32 @puts(ptr)

; Positive: the runtime looks the name up in PTX, which has it escaped.
define void @registers() {
; CHECK-LABEL: define {{.*}}@registers(
; CHECK: call void @__cudaRegisterVar(ptr [[ASCII]])
  call void @__cudaRegisterVar(ptr @name)
  ret void
}

; Negative: a literal of the program's may share the constant, and an ASCII name needs no change.
define void @others() {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: call i32 @puts(ptr @name)
; CHECK: call void @__cudaRegisterVar(ptr @ascii)
  call i32 @puts(ptr @name)
  call void @__cudaRegisterVar(ptr @ascii)
  ret void
}
