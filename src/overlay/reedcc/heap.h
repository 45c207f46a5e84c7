// new and delete work in device code without <new>, and for over-aligned types.
#pragma once

#include <new>

extern "C" __device__ void* __cuda_syscall_aligned_malloc(size_t, size_t);

__REEDCC_BUILTIN void* __nv_aligned_device_malloc(size_t __size, size_t __alignment) {
  return __cuda_syscall_aligned_malloc(__size, __alignment);
}

#if __cpp_aligned_new
#define __REEDCC_ALIGNED_HEAP(brackets)                                                        \
  __device__ inline void* operator new brackets(size_t __size, std::align_val_t __alignment) { \
    return __nv_aligned_device_malloc(__size, static_cast<size_t>(__alignment));               \
  }                                                                                            \
  __device__ inline void operator delete brackets(void* __block, std::align_val_t) noexcept {  \
    free(__block);                                                                             \
  }                                                                                            \
  __device__ inline void operator delete brackets(void* __block, size_t,                       \
                                                  std::align_val_t) noexcept {                 \
    free(__block);                                                                             \
  }
__REEDCC_ALIGNED_HEAP()
__REEDCC_ALIGNED_HEAP([])
#undef __REEDCC_ALIGNED_HEAP
#endif
