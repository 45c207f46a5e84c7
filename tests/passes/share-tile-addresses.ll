; RUN: %opt -passes=reedcc-share-tile-addresses -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the second descriptor is the first plus 2, under its own high word.
define void @descriptors(i32 %stage) {
; CHECK-LABEL: define {{.*}}@descriptors(
; CHECK: "wgmma.mma_async $0;", "l"(i64 %first)
; CHECK-NEXT: [[LOW:%.*]] = trunc i64 %first to i32
; CHECK-NEXT: [[SECOND:%.*]] = call i64 asm sideeffect {{.*}}add.s32{{.*}}(i32 [[LOW]], i32 2, i32 -2147483616)
; CHECK-NEXT: "wgmma.mma_async $0;", "l"(i64 [[SECOND]])
  %start = shl i32 %stage, 10
  %low1 = zext i32 %start to i64
  %first = or disjoint i64 %low1, u0x4000004000000000
  call void asm sideeffect "wgmma.mma_async $0;", "l"(i64 %first)
  %next = add i32 %start, 2
  %low2 = zext i32 %next to i64
  %second = or disjoint i64 %low2, u0x8000002000000000
  call void asm sideeffect "wgmma.mma_async $0;", "l"(i64 %second)
  ret void
}

; Positive: the second row lies 512 bytes before the first, and the stored word is left alone.
define void @rows(ptr %tile, i64 %lane, i32 %word) {
; CHECK-LABEL: define {{.*}}@rows(
; CHECK: [[SECOND:%.*]] = call i32 asm sideeffect "add.s32{{.*}}(i32 %first, i32 -512)
; CHECK-NEXT: "stmatrix.x1 [$0], {$1};", "r,r"(i32 [[SECOND]], i32 %other)
  %row = getelementptr half, ptr %tile, i64 %lane
  %generic1 = getelementptr i8, ptr %row, i64 1024
  %shared1 = addrspacecast ptr %generic1 to ptr addrspace(3)
  %first = ptrtoint ptr addrspace(3) %shared1 to i32
  call void asm sideeffect "stmatrix.x1 [$0], {$1};", "r,r"(i32 %first, i32 %word)
  %generic2 = getelementptr i8, ptr %row, i64 512
  %shared2 = addrspacecast ptr %generic2 to ptr addrspace(3)
  %second = ptrtoint ptr addrspace(3) %shared2 to i32
  %other = add i32 %first, 4
  call void asm sideeffect "stmatrix.x1 [$0], {$1};", "r,r"(i32 %second, i32 %other)
  ret void
}

; Negative: the sum may carry into a high word that is not known.
define void @unknown_high_word(i64 %descriptor) {
; CHECK-LABEL: define {{.*}}@unknown_high_word(
; CHECK-NOT: add.s32
; CHECK: ret void
  %first = add i64 %descriptor, 2
  call void asm sideeffect "wgmma.mma_async $0;", "l"(i64 %first)
  %second = add i64 %descriptor, 4
  call void asm sideeffect "wgmma.mma_async $0;", "l"(i64 %second)
  ret void
}

; Negative: the sum wraps at 16 bits, so the two are no constant apart.
define void @narrow_sum(i16 %offset) {
; CHECK-LABEL: define {{.*}}@narrow_sum(
; CHECK-NOT: add.s32
; CHECK: ret void
  %first = zext i16 %offset to i32
  call void asm sideeffect "stmatrix.x1 [$0], {0};", "r"(i32 %first)
  %sum = add i16 %offset, 512
  %second = zext i16 %sum to i32
  call void asm sideeffect "stmatrix.x1 [$0], {0};", "r"(i32 %second)
  ret void
}

; Negative: a swizzle flips bits, and so does an or whose operands may overlap.
define void @swizzled(i32 %offset) {
; CHECK-LABEL: define {{.*}}@swizzled(
; CHECK-NOT: add.s32
; CHECK: ret void
  %first = add i32 %offset, 16
  call void asm sideeffect "stmatrix.x1 [$0], {0};", "r"(i32 %first)
  %second = xor i32 %offset, 32
  call void asm sideeffect "stmatrix.x1 [$0], {0};", "r"(i32 %second)
  %third = or i32 %offset, 64
  call void asm sideeffect "stmatrix.x1 [$0], {0};", "r"(i32 %third)
  ret void
}
