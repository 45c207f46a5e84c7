; RUN: %opt -passes=reedcc-pass-in-registers -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)
@pointer = global ptr @address_taken

; Positive: every call is known. The function keeps a copy of its own, so its call is no tail call.
define internal void @small(ptr byval([3 x float]) align 4 %v) {
; CHECK-DAG: define internal void @small([3 x i32]
; CHECK-DAG: store [3 x i32] %{{.*}}, ptr [[COPY:%[0-9]+]], align 4
; CHECK-DAG: {{^}}  call void @use(ptr [[COPY]])
  tail call void @use(ptr %v)
  ret void
}

; Negative: another file, or a call through the pointer, passes it in memory.
; CHECK-DAG: define void @exported(ptr byval
; CHECK-DAG: define internal void @address_taken(ptr byval
define void @exported(ptr byval([3 x float]) align 4 %v) {
  ret void
}

define internal void @address_taken(ptr byval([3 x float]) align 4 %v) {
  ret void
}

; Negative: it would take too many registers.
; CHECK-DAG: define internal void @large(ptr byval
define internal void @large(ptr byval([17 x float]) align 4 %v) {
  ret void
}

define void @caller(ptr %p) {
; CHECK-DAG: [[WORDS:%[0-9]+]] = load [3 x i32], ptr %p, align 4
; CHECK-DAG: call void @small([3 x i32] [[WORDS]])
  call void @small(ptr byval([3 x float]) align 4 %p)
  call void @large(ptr byval([17 x float]) align 4 %p)
  ret void
}
