; RUN: %opt -passes=reedcc-localize-shared-addresses -S %s | FileCheck %s --implicit-check-not=@table

target triple = "nvptx64-nvidia-cuda"

@front = internal addrspace(3) global i32 undef
@back = internal addrspace(3) global i32 undef
@global = addrspace(1) global i32 0
@table = private constant [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @front to ptr), ptr addrspacecast (ptr addrspace(3) @back to ptr)]
@globals = private constant [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @global to ptr)]
@changing = internal global ptr addrspacecast (ptr addrspace(3) @front to ptr)
@exported = constant ptr addrspacecast (ptr addrspace(3) @front to ptr)

; Positive: PTX has no tables of shared addresses.
define ptr @choose(i64 %i) {
; CHECK-LABEL: define {{.*}}@choose(
; CHECK: [[COPY:%.*]] = alloca [2 x ptr]
; CHECK-NEXT: store [2 x ptr] [{{.*}}@front{{.*}}@back{{.*}}], ptr [[COPY]]
; CHECK-NEXT: %entry = getelementptr ptr, ptr [[COPY]], i64 %i
  %entry = getelementptr ptr, ptr @table, i64 %i
  %buffer = load ptr, ptr %entry
  ret ptr %buffer
}

; Negative: it has tables of global addresses. A copy could be told from a table that is written, or
; that other files see.
define void @others() {
; CHECK-LABEL: define {{.*}}@others(
; CHECK: load ptr, ptr @globals
; CHECK: store ptr null, ptr @changing
; CHECK: load ptr, ptr @exported
  load ptr, ptr @globals
  store ptr null, ptr @changing
  load ptr, ptr @exported
  ret void
}
