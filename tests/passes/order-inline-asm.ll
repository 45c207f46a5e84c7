; RUN: %opt -passes=reedcc-order-inline-asm -S %s | FileCheck %s
; RUN: %opt -passes='reedcc-order-inline-asm,function(early-cse)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: two equal statements of a carry chain stay two. The one that sets the flag may never be
; dropped.
define i32 @carries(i32 %x) {
; CHECK-LABEL: define {{.*}}@carries(
; CHECK: asm sideeffect "add.cc.u32 {{.*}} #{{[0-9]+$}}
; CHECK: %first = call i32 asm sideeffect "addc.u32 {{.*}} #[[STATE:[0-9]+]], !reedcc.removable
; CHECK: %second = call i32 asm sideeffect "addc.u32
  %low = call i32 asm "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x) memory(none)
  %first = call i32 asm "addc.u32 $0, 0, 0;", "=r"() memory(none)
  %second = call i32 asm "addc.u32 $0, 0, 0;", "=r"() memory(none)
  %sum = add i32 %first, %second
  ret i32 %sum
}

; Positive: a load sees stores, a clock moves on, and a store may do anything.
define void @others(ptr %p) {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: asm sideeffect "ld.u32 {{.*}} #[[LOAD:[0-9]+]], !reedcc.removable
; CHECK: asm sideeffect "mov.u32 $0, %clock;", "=r"() #[[STATE]]
; CHECK: asm sideeffect "st.u32 {{.*}} #[[ANY:[0-9]+]]{{$}}
  call i32 asm "ld.u32 $0, [$1];", "=r,l"(ptr %p) memory(none)
  call i32 asm "mov.u32 $0, %clock;", "=r"() memory(none)
  call i32 asm "st.u32 [$1], 0;", "=r,l"(ptr %p) memory(none)
  ret void
}

; Positive: other statements may name a register that is declared outside braces.
define void @shared_register(i32 %x) {
; CHECK-LABEL: define {{.*}}@shared_register(
; CHECK-COUNT-2: asm sideeffect
  call i32 asm ".reg .u32 t; mov.u32 $0, 0;", "=r"() memory(none)
  call i32 asm "mov.u32 $0, t;", "=r"() memory(none)
  ret void
}

; Negative: plain arithmetic, on the thread's place and on registers of its own, may be merged and
; moved.
define i32 @arithmetic(i32 %x) {
; CHECK-LABEL: define {{.*}}@arithmetic(
; CHECK-NOT: sideeffect
; CHECK: ret i32
  %r = call i32 asm "$( .reg .u32 t<2>; mov.u32 t1, %tid.x; add.u32 $0, t1, $1; $)", "=r,r"(i32 %x) memory(none)
  ret i32 %r
}

; Negative: a volatile statement is in order already, and must not become removable.
define void @volatile(ptr %p) {
; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %p){{$}}
  call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l"(ptr %p)
  ret void
}

; CHECK-DAG: #[[STATE]] = { willreturn memory(inaccessiblemem: readwrite) }
; CHECK-DAG: #[[LOAD]] = { willreturn memory(read, inaccessiblemem: readwrite) }
; CHECK-DAG: #[[ANY]] = { memory(readwrite) }
