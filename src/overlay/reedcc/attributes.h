// The attributes that clang ignores. The plugin acts on the annotations.
#pragma once

#undef __managed__
#define __managed__ __attribute__((device, annotate("reedcc.managed")))

#undef __maxnreg__
#define __maxnreg__(...) __attribute__((annotate("reedcc.maxnreg", __VA_ARGS__)))

#undef __cluster_dims__
#define __cluster_dims__(...) \
  __attribute__((annotate("reedcc.cluster_dims" __VA_OPT__(, ) __VA_ARGS__)))

// The host pass has no use for it, and would warn of its third argument.
#ifndef __CUDA_ARCH__
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("reedcc.launch_bounds", __VA_ARGS__)))
#endif

// The plugin asks whether each file keeps its own launch stubs for kernel templates.
#if defined(__REEDCC_LOCAL_STUBS) ? __REEDCC_LOCAL_STUBS : __REEDCC_TOOLKIT >= 13000
#define __REEDCC_HAS_LOCAL_STUBS
#endif

// It also asks whether to hide kernels and device variables from other shared libraries.
#if defined(__REEDCC_HIDDEN_ENTITIES) ? __REEDCC_HIDDEN_ENTITIES : __REEDCC_TOOLKIT >= 13000
#define __REEDCC_HAS_HIDDEN_ENTITIES
#endif

// clang would take such a kernel for a host function.
#ifdef __tile_global__
#undef __tile_global__
#define __tile_global__ \
  _Pragma("GCC error \"Tile C++ is not supported; compile this file with nvcc\"")
#endif

#undef __inline_hint__
#define __inline_hint__ __attribute__((annotate("reedcc.inline_hint")))

#ifdef __nv_pure__
#undef __nv_pure__
#define __nv_pure__ __attribute__((pure))
#endif

// It caps a single device function's registers, which changes no result.
#ifdef __local_maxnreg__
#undef __local_maxnreg__
#define __local_maxnreg__(...)
#endif

// Its arguments are tuples: (x, y, z) threads, and perhaps (x, y, z) blocks in a cluster.
#ifdef __block_size__
#undef __block_size__
#define __REEDCC_THREADS(...) __attribute__((annotate("reedcc.block_size", __VA_ARGS__)))
#define __block_size__(threads, ...) \
  __REEDCC_THREADS threads __VA_OPT__(__cluster_dims__ __VA_ARGS__)
// Such a kernel is launched with a grid alone.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t, void*);
#endif
