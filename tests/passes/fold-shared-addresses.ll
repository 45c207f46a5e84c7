; RUN: %opt -passes=reedcc-fold-shared-addresses -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = external addrspace(3) global [0 x i8]
@table = addrspace(1) global [128 x i8] zeroinitializer

; Positive: the barrier lies 64 bytes into the tile.
define void @barrier() {
; CHECK-LABEL: define {{.*}}@barrier(
; CHECK-NEXT: (i32 ptrtoint (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 64) to i32))
  call void asm sideeffect "mbarrier.inval.shared.b64 [$0];", "r"(i32 ptrtoint (ptr addrspace(3) addrspacecast (ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 64) to ptr addrspace(3)) to i32))
  ret void
}

; Negative: a generic address is another number.
define i64 @generic() {
; CHECK-LABEL: define {{.*}}@generic(
; CHECK-NEXT: ret i64 ptrtoint (ptr getelementptr {{.*}}addrspacecast (ptr addrspace(3) @tile to ptr), i64 64) to i64)
  ret i64 ptrtoint (ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 64) to i64)
}

; Negative: the variable lies in another space.
define i32 @global() {
; CHECK-LABEL: define {{.*}}@global(
; CHECK-NEXT: ret i32 ptrtoint (ptr addrspace(3) addrspacecast
  ret i32 ptrtoint (ptr addrspace(3) addrspacecast (ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(1) @table to ptr), i64 64) to ptr addrspace(3)) to i32)
}
