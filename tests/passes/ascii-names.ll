; RUN: %opt -passes=reedcc-ascii-names -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: PTX has only ASCII in names.
; CHECK: @gr_u00f6_u00dfe = addrspace(1) global
@"gr\C3\B6\C3\9Fe" = addrspace(1) global i32 0

; Positive: in a mangled name each identifier's length changes with it.
; CHECK: declare void @_ZN6_u00e47a_u00f6Ev()
declare void @"_ZN2\C3\A43a\C3\B6Ev"()

; Positive: a character beyond 16 bits is two escapes.
; CHECK: declare void @_ud835_udc65()
declare void @"\F0\9D\91\A5"()

; Negative: the name is ASCII.
; CHECK: declare void @_Z5plainv()
declare void @_Z5plainv()
