; RUN: %opt -passes=reedcc-initialize-shadows -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Positive: a const variable's shadow has its value, and any other has zeros.
; CHECK: @gravity = global float 9.5{{.*}}0{{$}}
; CHECK: @counter = global i32 0
@gravity = global float undef, !reedcc.value !{float 9.5}
@counter = global i32 undef

; Negative: the host cannot link to a device function, so that value is not taken.
; CHECK: @callback = global ptr null
@callback = global ptr undef, !reedcc.value !{ptr @on_device}
declare void @on_device()

; Negative: the host's own variables keep what they have.
; CHECK: @own = global i32 7
@own = global i32 7
; CHECK: @foreign = external global i32
@foreign = external global i32
