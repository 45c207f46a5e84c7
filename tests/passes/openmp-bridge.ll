; RUN: %opt -passes=reedcc-openmp-bridge -S %s | FileCheck %s --implicit-check-not=__kmpc_barrier --implicit-check-not=reedccOmp
; RUN: sed 's/define internal void @__kmpc_fork_call/define void @__kmpc_fork_call/' %s | %opt -passes=reedcc-openmp-bridge -S | FileCheck %s --check-prefix=OTHER

target triple = "x86_64-unknown-linux-gnu"

; Positive: a named lock gets GCC's name, so that it excludes g++'s code too.
; CHECK: @.gomp_critical_user_io = common global
@.gomp_critical_user_io.var = common global [8 x i32] zeroinitializer
@.gomp_critical_user_.var = common global [8 x i32] zeroinitializer

; Positive: the unused parts of the bridge go, with all that only they use.
@reedccOmpState = internal global i32 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @__kmpc_barrier], section "llvm.metadata"

define internal void @reedccOmpWait() {
  store i32 1, ptr @reedccOmpState
  ret void
}

define internal void @__kmpc_barrier() {
  call void @reedccOmpWait()
  ret void
}

; Negative: the program calls this part.
define internal void @__kmpc_fork_call(ptr %lock) {
; CHECK-LABEL: define {{.*}}@__kmpc_fork_call(
; CHECK: ret void
  ret void
}

; Positive: GCC's unnamed lock is null.
define void @user() {
; CHECK-LABEL: define {{.*}}@user(
; CHECK: @__kmpc_fork_call(ptr null)
  call void @__kmpc_fork_call(ptr @.gomp_critical_user_.var)
  call void @__kmpc_fork_call(ptr @.gomp_critical_user_io.var)
  ret void
}

; Negative: an entry that is not private belongs to another runtime.
; OTHER: @.gomp_critical_user_io.var =
; OTHER: define internal void @__kmpc_barrier(
