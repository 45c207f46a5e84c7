; RUN: %opt -passes=reedcc-unique-module-id -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Positive: the id, and the two symbols that nvlink derives from it, get the file's suffix.
; CHECK: @id = private constant [12 x i8] c"__nv_1f_abc\00", section "__nv_module_id"
; CHECK: @__fatbinwrap__nv_1f_abc =
@id = private constant [8 x i8] c"__nv_1f\00", section "__nv_module_id"
@__fatbinwrap__nv_1f = global i32 0

; Negative: the same text outside the id's section is the program's own.
; CHECK: @text = private constant [8 x i8] c"__nv_1f\00"
@text = private constant [8 x i8] c"__nv_1f\00"

; CHECK: declare void @__cudaRegisterLinkedBinary__nv_1f_abc()
declare void @__cudaRegisterLinkedBinary__nv_1f()

!reedcc.unit = !{!0}
!0 = !{!"id", !"abc"}
