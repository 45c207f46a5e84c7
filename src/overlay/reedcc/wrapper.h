// clang's own view of the CUDA runtime, less the parts that differ from nvcc's. A part is left out
// by defining its include guard, and a single function by renaming it; the headers that follow
// this one supply them.
#pragma once

#ifdef __CUDACC_VER_MAJOR__
#define __REEDCC_TOOLKIT (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#ifndef __CUDA_API_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif
#else
#define __REEDCC_TOOLKIT 12000
#endif

// clang adds pow(float, int) and pow(double, int), which C++11 dropped and nvcc does not have.
#define pow __reedcc_unused_pow
#include <__clang_cuda_math_forward_declares.h>
#undef pow
static __inline__ __attribute__((always_inline, device)) double pow(double, double);
static __inline__ __attribute__((always_inline, device)) float pow(float, float);
namespace std {
using ::pow;
}

// The library headers that nvcc brings in. libstdc++ looks at __CUDACC__.
#define __CUDACC__ 1
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#undef __CUDACC__

// clang's operator new calls these, and the toolkit may include <new> before clang declares them.
extern "C" __attribute__((device, nothrow, malloc)) void* malloc(size_t);
extern "C" __attribute__((device, nothrow)) void free(void*);

// LLVM compares as signed in the unsigned atomicMin and atomicMax that name a scope.
#define __REEDCC_ATOMIC(operation, letter, target, value) \
  ({                                                      \
    __typeof__(value) __old;                              \
    asm volatile("atom" operation " %0, [%1], %2;"        \
                 : "=" letter(__old)                      \
                 : "l"(target), letter(value)             \
                 : "memory");                             \
    __old;                                                \
  })
#define __nvvm_atom_cta_min_gen_ui(...) __REEDCC_ATOMIC(".cta.min.u32", "r", __VA_ARGS__)
#define __nvvm_atom_cta_min_gen_ull(...) __REEDCC_ATOMIC(".cta.min.u64", "l", __VA_ARGS__)
#define __nvvm_atom_cta_max_gen_ui(...) __REEDCC_ATOMIC(".cta.max.u32", "r", __VA_ARGS__)
#define __nvvm_atom_cta_max_gen_ull(...) __REEDCC_ATOMIC(".cta.max.u64", "l", __VA_ARGS__)
#define __nvvm_atom_sys_min_gen_ui(...) __REEDCC_ATOMIC(".sys.min.u32", "r", __VA_ARGS__)
#define __nvvm_atom_sys_min_gen_ull(...) __REEDCC_ATOMIC(".sys.min.u64", "l", __VA_ARGS__)
#define __nvvm_atom_sys_max_gen_ui(...) __REEDCC_ATOMIC(".sys.max.u32", "r", __VA_ARGS__)
#define __nvvm_atom_sys_max_gen_ull(...) __REEDCC_ATOMIC(".sys.max.u64", "l", __VA_ARGS__)

#undef CUDA_VERSION
#define CUDA_VERSION __REEDCC_TOOLKIT
#define __REEDCC_IN_WRAPPER
#define __CLANG_CUDA_CMATH_H__
#define __CLANG_CUDA_INTRINSICS_H__
// The headers of a second toolkit, named by -I, come before the overlay's.
#define CURAND_MTGP32_KERNEL_H
#define threadIdx __reedcc_unused_threadIdx
#define blockIdx __reedcc_unused_blockIdx
#define blockDim __reedcc_unused_blockDim
#define gridDim __reedcc_unused_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#define clock __reedcc_unused_clock
#define __assert_fail __reedcc_unused_assert_fail
#include <__clang_cuda_runtime_wrapper.h>
#undef __assert_fail
#undef clock
#undef __CLANG_CUDA_CMATH_H__
#undef __CLANG_CUDA_INTRINSICS_H__
#undef CURAND_MTGP32_KERNEL_H
#undef __REEDCC_IN_WRAPPER

// The wrapper leaves it empty, so that `#if __CUDACC__` would not parse.
#undef __CUDACC__
#define __CUDACC__ 1

// Libraries declare it again, in glibc's form and for both sides.
extern "C" __attribute__((noreturn)) void __assert_fail(const char*, const char*, unsigned,
                                                        const char*) noexcept;
extern "C" __device__ inline __attribute__((always_inline)) void __assert_fail(
    const char* __condition, const char* __file, unsigned __line, const char* __function) noexcept {
  __assertfail(__condition, __file, __line, __function, sizeof(char));
}

#ifdef __CUDA_ARCH__
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#include <assert.h>
#include <stdio.h>
#endif

// A function that stands for an instruction or two, under a name that the toolkit declares.
#define __REEDCC_BUILTIN __device__ __inline__ __attribute__((always_inline, nodebug))
