// Shuffles, votes and __ldg are clang's, since the optimiser understands those. Cache hints and
// all that came after sm_70 are the toolkit's, over the primitives in primitives.h: clang's
// versions are incomplete, and their assembly may be merged or dropped.
#pragma once

#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION 10020
#define __ldcg __reedcc_unused_ldcg
#define __ldcs __reedcc_unused_ldcs
#define __ldcv __reedcc_unused_ldcv
#define __stwt __reedcc_unused_stwt
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <__clang_cuda_intrinsics.h>
#undef __ldcg
#undef __ldcs
#undef __ldcv
#undef __stwt
#pragma pop_macro("CUDA_VERSION")

#undef __SM_32_INTRINSICS_H__
#undef __SM_32_INTRINSICS_HPP__
#define __ldg __reedcc_unused_ldg
#define __funnelshift_l __reedcc_unused_funnelshift_l
#define __funnelshift_lc __reedcc_unused_funnelshift_lc
#define __funnelshift_r __reedcc_unused_funnelshift_r
#define __funnelshift_rc __reedcc_unused_funnelshift_rc
#pragma push_macro("_MSC_VER")
#if defined(_WIN64) && !defined(_MSC_VER)
#define _MSC_VER 1900  // Without it the header takes pointers for 32 bits wide.
#endif
#include <sm_32_intrinsics.h>
#pragma pop_macro("_MSC_VER")
#undef __ldg
#undef __funnelshift_l
#undef __funnelshift_lc
#undef __funnelshift_r
#undef __funnelshift_rc

#include <reedcc/primitives.h>

#include <crt/sm_80_rt.h>
#include <crt/sm_90_rt.h>
#if __has_include(<crt/sm_100_rt.h>)
#include <crt/sm_100_rt.h>
#endif
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

// cooperative_groups.h offers clusters to other compilers than nvcc on this word.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

static __REEDCC_BUILTIN clock_t clock() { return static_cast<clock_t>(clock64()); }

static __REEDCC_BUILTIN void __assume(bool __condition) { __builtin_assume(__condition); }
