; RUN: %opt -passes=reedcc-calling-convention -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

%Handle = type { ptr }
%Plain = type { i32 }
%Wide = type { float, float, float, float }

; Positive: a class with a destructor goes by address, and a returned one has its full alignment.
; CHECK: declare void @takes(ptr align 8)
; CHECK: declare alignstack(16) %Wide @returns()
declare void @takes(ptr byval(%Handle) align 8)
declare %Wide @returns()

; Positive: calls agree with that, indirect ones too.
define void @calls(ptr %h, ptr %function) {
; CHECK-LABEL: define {{.*}}@calls(
; CHECK: call void @takes(ptr align 8 %h)
; CHECK: call void %function(ptr align 8 %h)
; CHECK: call alignstack(16) %Wide %function()
  call void @takes(ptr byval(%Handle) align 8 %h)
  call void %function(ptr byval(%Handle) align 8 %h)
  call %Wide %function()
  ret void
}

; Negative: a plain class is copied, and its type has all its alignment.
; CHECK: declare %Plain @plain(ptr byval(%Plain))
declare %Plain @plain(ptr byval(%Plain))

; Negative: a launch can only copy bytes.
; CHECK: declare ptx_kernel void @kernel(ptr byval(%Handle))
declare ptx_kernel void @kernel(ptr byval(%Handle))

!reedcc.classes = !{!0, !1, !2}
!0 = !{%Handle poison, i1 true, i64 8}
!1 = !{%Plain poison, i1 false, i64 4}
!2 = !{%Wide poison, i1 false, i64 16}
