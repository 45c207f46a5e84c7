// Source sees what it sees under `nvcc -ccbin clang++`, so libraries take their paths for nvcc.
// The command line decides; `-U__NVCC__ -D__CUDA__` shows them clang's CUDA.
#pragma once

#ifdef __NVCC__
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1

// clang says that it is GCC 4.2, which many projects refuse. glibc must go on hearing that, or it
// uses types and attributes that only GCC has.
#if defined(__GLIBC__) && defined(_GLIBCXX_RELEASE) && __GNUC__ == 4
#undef __GNUC_PREREQ
#define __GNUC_PREREQ(major, minor) ((4 << 16) + 2 >= ((major) << 16) + (minor))
#undef __GNUC__
#undef __GNUG__
#define __GNUC__ _GLIBCXX_RELEASE
#define __GNUG__ __GNUC__
#endif
#endif

// CCCL reads the toolkit's version from it under clang's CUDA. For others, <cuda.h> defines it.
#ifndef __CUDA__
#undef CUDA_VERSION
#endif
