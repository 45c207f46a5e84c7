; RUN: %opt -passes=reedcc-capture-addresses -S %s | FileCheck %s --check-prefix=DECLARED
; RUN: %opt -passes='reedcc-capture-addresses,function(gvn)' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Positive: the block may map its own memory, so the store may change what the array holds.
; DECLARED: declare {{.*}}@llvm.nvvm.mapa(ptr{{( readnone)?}}, i32)
; DECLARED: declare {{.*}}@llvm.nvvm.isspacep.local(ptr{{( readnone)?}})
declare ptr @llvm.nvvm.mapa(ptr, i32)
declare i1 @llvm.nvvm.isspacep.local(ptr)

define i32 @mapped(ptr noalias %own, i32 %rank) {
; CHECK-LABEL: define {{.*}}@mapped(
; CHECK: ret i32 %value
  store i32 1, ptr %own
  %mapped = call ptr @llvm.nvvm.mapa(ptr %own, i32 %rank)
  store i32 2, ptr %mapped
  %value = load i32, ptr %own
  ret i32 %value
}

; Negative: this promise is true.
; DECLARED: declare {{.*}}@llvm.nvvm.prefetch.L1(ptr {{.*}}captures(none))
declare void @llvm.nvvm.prefetch.L1(ptr)
