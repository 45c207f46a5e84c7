; RUN: touch %t
; RUN: %opt -passes=reedcc-write-bitcode -reedcc-write-bitcode=%t -disable-output %s
; RUN: %opt -S %t | FileCheck %s --check-prefix=SAVED

target triple = "nvptx64-nvidia-cuda"

; Positive: the saved module has the code.
; SAVED: define i32 @f()
define i32 @f() {
  ret i32 1
}

; Negative: it does not keep the facts, which name the toolkit's folder.
; SAVED-NOT: /opt/toolkit
!reedcc.unit = !{!0}
!0 = !{!"libdevice", !"/opt/toolkit/libdevice.10.bc"}
