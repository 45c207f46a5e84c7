; RUN: %opt -passes=reedcc-lower-device-launches -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

%dim3 = type { i32, i32, i32 }

declare ptx_kernel void @child(i32)
declare ptr @__cudaCDP2GetParameterBuffer(i64, i64)
declare i32 @__cudaCDP2LaunchDevice(ptr, ptr, ptr, ptr, i32, ptr)

define internal ptr @cudaGetParameterBuffer(i64 %alignment, i64 %bytes) {
  %buffer = call ptr @__cudaCDP2GetParameterBuffer(i64 %alignment, i64 %bytes)
  ret ptr %buffer
}

define internal i32 @cudaLaunchDevice(ptr %k, ptr %b, ptr byval(%dim3) %g, ptr byval(%dim3) %t, i32 %m, ptr %s) {
  %status = call i32 @__cudaCDP2LaunchDevice(ptr %k, ptr %b, ptr %g, ptr %t, i32 %m, ptr %s)
  ret i32 %status
}

; Positive: clang's launch asks for its buffer with the configuration, and is skipped if there is
; none.
define void @launch(ptr %grid, ptr %block, ptr %stream) {
; CHECK-LABEL: define {{.*}}@launch(
; CHECK: [[STAGED:%.*]] = alloca [4 x i8], align 64
; CHECK-NEXT: store i32 7, ptr [[STAGED]]
; CHECK-NEXT: [[BUFFER:%.*]] = call ptr @__cudaCDP2GetParameterBufferV2(ptr @child, ptr byval(%dim3) %grid, ptr byval(%dim3) %block, i32 128)
; CHECK-NEXT: [[GIVEN:%.*]] = icmp ne ptr [[BUFFER]], null
; CHECK-NEXT: br i1 [[GIVEN]]
; CHECK: @llvm.memcpy{{.*}}(ptr align 16 [[BUFFER]], ptr align 64 [[STAGED]], i64 4,
; CHECK-NEXT: call i32 @__cudaCDP2LaunchDeviceV2(ptr [[BUFFER]], ptr %stream)
; CHECK-NOT: @cudaLaunchDevice
; CHECK: ret void
  %b = call ptr @cudaGetParameterBuffer(i64 64, i64 4)
  store i32 7, ptr %b
  call i32 @cudaLaunchDevice(ptr @child, ptr %b, ptr byval(%dim3) %grid, ptr byval(%dim3) %block, i32 128, ptr %stream)
  ret void
}

; Negative: the program reads the status of its own call.
define i32 @status(ptr %size) {
; CHECK-LABEL: define {{.*}}@status(
; CHECK-NOT: V2
; CHECK: ret i32
  %b = call ptr @cudaGetParameterBuffer(i64 64, i64 4)
  %status = call i32 @cudaLaunchDevice(ptr @child, ptr %b, ptr byval(%dim3) %size, ptr byval(%dim3) %size, i32 0, ptr null)
  ret i32 %status
}

; Negative: the buffer comes from elsewhere.
define void @own_buffer(ptr %b, ptr %size) {
; CHECK-LABEL: define {{.*}}@own_buffer(
; CHECK-NOT: V2
; CHECK: ret void
  call i32 @cudaLaunchDevice(ptr @child, ptr %b, ptr byval(%dim3) %size, ptr byval(%dim3) %size, i32 0, ptr null)
  ret void
}

; Negative: the buffer's size is known only at run time.
define void @own_size(i64 %bytes, ptr %size) {
; CHECK-LABEL: define {{.*}}@own_size(
; CHECK-NOT: V2
; CHECK: ret void
  %b = call ptr @cudaGetParameterBuffer(i64 64, i64 %bytes)
  call i32 @cudaLaunchDevice(ptr @child, ptr %b, ptr byval(%dim3) %size, ptr byval(%dim3) %size, i32 0, ptr null)
  ret void
}
