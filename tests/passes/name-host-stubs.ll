; RUN: %opt -passes=reedcc-name-host-stubs -S %s | FileCheck %s --check-prefixes=CHECK,SHARED
; RUN: sed 's/"relocatable"/"whole"/' %s | %opt -passes=reedcc-name-host-stubs -S | FileCheck %s --check-prefixes=CHECK,LOCAL

target triple = "x86_64-unknown-linux-gnu"

; Positive: a stub takes its kernel's name, mangled or not.
; CHECK: declare void @_Z1kv()
; CHECK: declare void @plain()
declare void @_Z16__device_stub__kv() "reedcc-kernel"="k"
declare void @__device_stub__plain() "reedcc-kernel"="plain"

; Positive: the digit that ends the namespace v2 is no part of the identifier's length.
; CHECK: declare void @_ZN2v21kEv()
declare void @_ZN2v216__device_stub__kEv() "reedcc-kernel"="k"

; Positive: a template's stub takes its comdat along. It is the file's own unless device code is
; relocatable.
; SHARED: define linkonce_odr void @_Z1tIiEvv() #{{[0-9]+}} comdat {
; LOCAL: define internal void @_Z1tIiEvv() #{{[0-9]+}} {
$_Z16__device_stub__tIiEvv = comdat any

define linkonce_odr void @_Z16__device_stub__tIiEvv() "reedcc-kernel"="t" comdat {
  ret void
}

; Negative: this function only looks like a stub.
; CHECK: declare void @__device_stub__mine()
declare void @__device_stub__mine()

; Negative: the name is taken.
; CHECK: declare void @__device_stub__taken()
declare void @__device_stub__taken() "reedcc-kernel"="taken"
declare void @taken()

!reedcc.unit = !{!0, !1}
!0 = !{!"local-stubs"}
!1 = !{!"relocatable"}
