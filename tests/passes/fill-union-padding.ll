; RUN: %opt -passes=reedcc-fill-union-padding -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

%struct.Padded = type { i32, double }
%union.U = type { %struct.Padded }
%union.Tail = type { { i64, i8 } }
%union.Bits = type { i24 }
%union.Full = type { double }
%struct.Variant = type { %union.U, i8 }

; Positive: another member may lie over the hole in the middle.
; CHECK: define { { i32, i32, double } } @make(
define %union.U @make(ptr %p) {
; CHECK: load { { i32, i32, double } }, ptr
  %u = load %union.U, ptr %p
  ret %union.U %u
}

; Positive: or over the hole at the end.
; CHECK: declare void @take(ptr byval({ { i64, i8, i8, i16, i32 } }))
declare void @take(ptr byval(%union.Tail))

; Positive: the storage of a bit-field may be narrower than the union.
define void @bit_field(ptr %function, ptr %p) {
; CHECK-LABEL: define {{.*}}@bit_field(
; CHECK: %u = call { i32 } %function()
; CHECK: store i32 %bits, ptr %p
  %u = call %union.Bits %function()
  %bits = extractvalue %union.Bits %u, 0
  store i24 %bits, ptr %p
  ret void
}

; Positive: a class that holds a union keeps its own fields' indices, and the caller stores all of
; it.
define void @receive(ptr %function, ptr %p) {
; CHECK-LABEL: define {{.*}}@receive(
; CHECK: %v = call { { { i32, i32, double } }, i8 } %function()
; CHECK: store { { i32, i32, double } } %u, ptr %p
; CHECK: call void @take(ptr byval({ { i64, i8, i8, i16, i32 } }) %p)
  %v = call %struct.Variant %function()
  %u = extractvalue %struct.Variant %v, 0
  store %union.U %u, ptr %p
  call void @take(ptr byval(%union.Tail) %p)
  ret void
}

; Positive: a function may lack its return statement.
define %union.U @falls_off() {
; CHECK-LABEL: define {{.*}}@falls_off(
; CHECK: ret { { i32, i32, double } } zeroinitializer
  ret %union.U undef
}

; Negative: a struct's padding holds nothing, and this union has none.
; CHECK: declare %struct.Padded @no_union(ptr byval(%struct.Padded))
declare %struct.Padded @no_union(ptr byval(%struct.Padded))
; CHECK: declare %union.Full @no_hole(ptr byval(%union.Full))
declare %union.Full @no_hole(ptr byval(%union.Full))
