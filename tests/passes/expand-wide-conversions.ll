; The second run inlines each conversion on a constant, and so checks what the new code computes.
; RUN: %opt -passes=reedcc-expand-wide-conversions -S %s | FileCheck %s --check-prefix=CODE
; RUN: %opt -passes='reedcc-expand-wide-conversions,always-inline,function(instsimplify)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CODE-NOT: itofp i128
; CODE-NOT: sat.i128

; Positive: the lowest bit breaks a tie.
define internal double @convert0(i128 %x) alwaysinline {
  %result = sitofp i128 %x to double
  ret double %result
}
define double @check0() {
; CHECK-LABEL: @check0(
; CHECK-NEXT: ret double 0x4630000000000001{{$}}
  %result = call double @convert0(i128 1267650600228229542234191560705)
  ret double %result
}

; Positive: the same below zero.
define internal double @convert1(i128 %x) alwaysinline {
  %result = sitofp i128 %x to double
  ret double %result
}
define double @check1() {
; CHECK-LABEL: @check1(
; CHECK-NEXT: ret double 0xC630000000000001{{$}}
  %result = call double @convert1(i128 -1267650600228229542234191560705)
  ret double %result
}

; Positive: a tie goes to the even side.
define internal double @convert2(i128 %x) alwaysinline {
  %result = uitofp i128 %x to double
  ret double %result
}
define double @check2() {
; CHECK-LABEL: @check2(
; CHECK-NEXT: ret double 0x4630000000000000{{$}}
  %result = call double @convert2(i128 1267650600228229542234191560704)
  ret double %result
}

; Positive: a float is rounded once.
define internal float @convert3(i128 %x) alwaysinline {
  %result = uitofp i128 %x to float
  ret float %result
}
define float @check3() {
; CHECK-LABEL: @check3(
; CHECK-NEXT: ret float 0x4630000020000000{{$}}
  %result = call float @convert3(i128 1267650675786093127411026624513)
  ret float %result
}

; Positive: a small number loses nothing.
define internal double @convert4(i128 %x) alwaysinline {
  %result = sitofp i128 %x to double
  ret double %result
}
define double @check4() {
; CHECK-LABEL: @check4(
; CHECK-NEXT: ret double -5.000000e+00{{$}}
  %result = call double @convert4(i128 -5)
  ret double %result
}

; Positive: both halves are exact.
define internal i128 @convert5(double %x) alwaysinline {
  %result = call i128 @llvm.fptosi.sat(double %x)
  ret i128 %result
}
define i128 @check5() {
; CHECK-LABEL: @check5(
; CHECK-NEXT: ret i128 -1408500666920254614452305920{{$}}
  %result = call i128 @convert5(double 0xC5923456789ABCDE)
  ret i128 %result
}

; Positive: too large a number saturates.
define internal i128 @convert6(double %x) alwaysinline {
  %result = call i128 @llvm.fptosi.sat(double %x)
  ret i128 %result
}
define i128 @check6() {
; CHECK-LABEL: @check6(
; CHECK-NEXT: ret i128 170141183460469231731687303715884105727{{$}}
  %result = call i128 @convert6(double 0x47E0000000000000)
  ret i128 %result
}

; Positive: no unsigned number is below zero.
define internal i128 @convert7(double %x) alwaysinline {
  %result = call i128 @llvm.fptoui.sat(double %x)
  ret i128 %result
}
define i128 @check7() {
; CHECK-LABEL: @check7(
; CHECK-NEXT: ret i128 0{{$}}
  %result = call i128 @convert7(double -3.0)
  ret i128 %result
}

; Negative: the GPU converts 64 bits itself.
define double @narrow(i64 %x) {
; CODE-LABEL: @narrow(
; CODE-NEXT: sitofp i64 %x to double
  %result = sitofp i64 %x to double
  ret double %result
}
