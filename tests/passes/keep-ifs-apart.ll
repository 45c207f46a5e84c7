; RUN: %opt -passes=reedcc-keep-ifs-apart -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

define internal void @edge(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; Positive: the second test reads the index through a move.
define ptx_kernel void @halo(ptr %p) {
; CHECK-LABEL: define {{.*}}@halo(
; CHECK: %first = icmp eq i32 %x, 0
; CHECK: [[HIDDEN:%.*]] = call i32 asm "mov.b32 {{.*}}(i32 %x, i32 15)
; CHECK-NEXT: %last = icmp eq i32 [[HIDDEN]], 15
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %x, 0
  br i1 %first, label %left, label %between
left:
  call void @edge(ptr %p)
  br label %between
between:
  %last = icmp eq i32 %x, 15
  br i1 %last, label %right, label %end
right:
  call void @edge(ptr %p)
  br label %end
end:
  ret void
}

; Negative: an argument may become a constant, and is the same in the whole warp.
define void @argument(ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@argument(
; CHECK: %last = icmp eq i32 %x, 15
  %first = icmp eq i32 %x, 0
  br i1 %first, label %left, label %between
left:
  call void @edge(ptr %p)
  br label %between
between:
  %last = icmp eq i32 %x, 15
  br i1 %last, label %right, label %end
right:
  call void @edge(ptr %p)
  br label %end
end:
  ret void
}

; Negative: the same test twice is better made once.
define ptx_kernel void @repeated(ptr %p) {
; CHECK-LABEL: define {{.*}}@repeated(
; CHECK: %last = icmp eq i32 %x, 0
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %x, 0
  br i1 %first, label %left, label %between
left:
  call void @edge(ptr %p)
  br label %between
between:
  %last = icmp eq i32 %x, 0
  br i1 %last, label %right, label %end
right:
  call void @edge(ptr %p)
  br label %end
end:
  ret void
}
