; RUN: %opt -passes=reedcc-lower-managed-variables -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; Positive: the symbols become pointers, whether the file defines or declares them, and an initial
; value that holds the address is written at run time.
; CHECK-DAG: @defined = global ptr null
; CHECK-DAG: @declared = external global ptr
; CHECK-DAG: @address = global ptr null
; CHECK-DAG: @llvm.global_ctors = {{.*}} @__reedcc_managed_initial
@defined = global i32 0
@declared = external global i32 "reedcc-managed"
@address = global ptr @defined
@plain = global i32 0
@name = private constant [15 x i8] c"reedcc.managed\00"
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] [{ ptr, ptr, ptr, i32, ptr } { ptr @defined, ptr @name, ptr null, i32 0, ptr null }]

declare void @__cudaRegisterVar(ptr, ptr)

; Positive: each use follows the pointer.
define void @uses() {
; CHECK-LABEL: define {{.*}}@uses(
; CHECK: [[FROM:%.*]] = call ptr @__reedcc_managed_address(ptr @declared)
; CHECK-NEXT: %value = load i32, ptr [[FROM]]
; CHECK-NEXT: [[TO:%.*]] = call ptr @__reedcc_managed_address(ptr @defined)
; CHECK-NEXT: store i32 %value, ptr [[TO]]
  %value = load i32, ptr @declared
  store i32 %value, ptr @defined
  ret void
}

; Positive: the runtime is told to fill in the pointer, and the module's handle is kept.
define void @__cuda_register_globals(ptr %handle) {
; CHECK-LABEL: define {{.*}}@__cuda_register_globals(
; CHECK: store ptr %handle, ptr @__reedcc_module_handle
; CHECK-NEXT: call void @__cudaRegisterManagedVar(ptr %handle, ptr @defined)
  call void @__cudaRegisterVar(ptr %handle, ptr @defined)
  ret void
}

; Negative: this variable is not managed.
define void @unmanaged(ptr %handle) {
; CHECK-LABEL: define {{.*}}@unmanaged(
; CHECK: store i32 1, ptr @plain
; CHECK: call void @__cudaRegisterVar(ptr %handle, ptr @plain)
  store i32 1, ptr @plain
  call void @__cudaRegisterVar(ptr %handle, ptr @plain)
  ret void
}

; CHECK: define internal ptr @__reedcc_managed_address(
; CHECK: call i8 @__cudaInitModule(
