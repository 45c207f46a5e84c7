// The functions that the toolkit's headers declare and leave for the compiler to supply.
#pragma once

#define __REEDCC_IN_SPACE(space) void __attribute__((address_space(space)))*

extern "C" {

#define __REEDCC_CONVERSIONS(name, space)                                             \
  __REEDCC_BUILTIN size_t __nv_cvta_generic_to_##name##_impl(const void* __pointer) { \
    return (size_t)(__REEDCC_IN_SPACE(space))__pointer;                               \
  }                                                                                   \
  __REEDCC_BUILTIN void* __nv_cvta_##name##_to_generic_impl(size_t __address) {       \
    return (void*)(__REEDCC_IN_SPACE(space))__address;                                \
  }
__REEDCC_CONVERSIONS(global, 1)
__REEDCC_CONVERSIONS(shared, 3)
__REEDCC_CONVERSIONS(constant, 4)
__REEDCC_CONVERSIONS(local, 5)
#undef __REEDCC_CONVERSIONS

__REEDCC_BUILTIN unsigned __nvvm_get_smem_pointer(void* __pointer) {
  return __nv_cvta_generic_to_shared_impl(__pointer);
}

#ifdef __CUDA_ARCH__
__REEDCC_BUILTIN unsigned __nv_isGridConstant_impl(const void* __pointer) {
  unsigned __inside;
  asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
      : "=r"(__inside)
      : "l"(__pointer));
  return __inside;
}

__REEDCC_BUILTIN unsigned short __nv_bswap16_impl(unsigned short __value) {
  return __builtin_bswap16(__value);
}
__REEDCC_BUILTIN unsigned __nv_bswap32_impl(unsigned __value) { return __builtin_bswap32(__value); }
__REEDCC_BUILTIN unsigned long long __nv_bswap64_impl(unsigned long long __value) {
  return __builtin_bswap64(__value);
}
#endif

#if __CUDA_ARCH__ >= 800
#define __REEDCC_REDUCTION(name, _Type, builtin)                                   \
  __REEDCC_BUILTIN _Type __reduce_##name##_impl(unsigned __lanes, _Type __value) { \
    return __nvvm_redux_sync_##builtin(__value, __lanes);                          \
  }
__REEDCC_REDUCTION(add_sync_unsigned, unsigned, add)
__REEDCC_REDUCTION(min_sync_unsigned, unsigned, umin)
__REEDCC_REDUCTION(max_sync_unsigned, unsigned, umax)
__REEDCC_REDUCTION(and_sync_unsigned, unsigned, and)
__REEDCC_REDUCTION(or_sync_unsigned, unsigned, or)
__REEDCC_REDUCTION(xor_sync_unsigned, unsigned, xor)
__REEDCC_REDUCTION(add_sync_signed, int, add)
__REEDCC_REDUCTION(min_sync_signed, int, min)
__REEDCC_REDUCTION(max_sync_signed, int, max)
#undef __REEDCC_REDUCTION

#define __REEDCC_ASYNC_COPY(bytes)                                                             \
  __REEDCC_BUILTIN void __nv_memcpy_async_shared_global_##bytes##_impl(                        \
      void* __target, const void* __source, unsigned __present) {                              \
    __nvvm_cp_async_ca_shared_global_##bytes((__REEDCC_IN_SPACE(3))__target,                   \
                                             (const __REEDCC_IN_SPACE(1))__source, __present); \
  }
__REEDCC_ASYNC_COPY(4)
__REEDCC_ASYNC_COPY(8)
__REEDCC_ASYNC_COPY(16)
#undef __REEDCC_ASYNC_COPY

// The property is a hint for the L2 cache, and LLVM cannot attach one to a pointer.
__REEDCC_BUILTIN void* __nv_associate_access_property_impl(const void* __pointer,
                                                           unsigned long long) {
  return const_cast<void*>(__pointer);
}
#endif

#if __CUDA_ARCH__ >= 900
__REEDCC_BUILTIN unsigned __nv_isClusterShared_impl(const void* __pointer) {
  return __nvvm_isspacep_shared_cluster(__pointer);
}
__REEDCC_BUILTIN void* __nv_cluster_map_shared_rank_impl(const void* __pointer, unsigned __rank) {
  return __nvvm_mapa(const_cast<void*>(__pointer), __rank);
}
__REEDCC_BUILTIN unsigned __nv_cluster_query_shared_rank_impl(const void* __pointer) {
  return __nvvm_getctarank(const_cast<void*>(__pointer));
}
__REEDCC_BUILTIN unsigned __nv_clusterDimIsSpecifed_impl() { return __nvvm_is_explicit_cluster(); }
__REEDCC_BUILTIN unsigned __nv_clusterRelativeBlockRank_impl() {
  return __nvvm_read_ptx_sreg_cluster_ctarank();
}
__REEDCC_BUILTIN unsigned __nv_clusterSizeInBlocks_impl() {
  return __nvvm_read_ptx_sreg_cluster_nctarank();
}
__REEDCC_BUILTIN void __nv_cluster_barrier_arrive_impl() { __nvvm_barrier_cluster_arrive(); }
__REEDCC_BUILTIN void __nv_cluster_barrier_arrive_relaxed_impl() {
  __nvvm_barrier_cluster_arrive_relaxed();
}
__REEDCC_BUILTIN void __nv_cluster_barrier_wait_impl() { __nvvm_barrier_cluster_wait(); }
__REEDCC_BUILTIN void __nv_threadfence_cluster_impl() { __nvvm_fence_sc_cluster(); }

#define __REEDCC_REGISTER_TRIPLE(name, special)                                           \
  __REEDCC_BUILTIN void __nv_##name##_impl(unsigned* __x, unsigned* __y, unsigned* __z) { \
    *__x = __nvvm_read_ptx_sreg_##special##_x();                                          \
    *__y = __nvvm_read_ptx_sreg_##special##_y();                                          \
    *__z = __nvvm_read_ptx_sreg_##special##_z();                                          \
  }
__REEDCC_REGISTER_TRIPLE(clusterDim, cluster_nctaid)
__REEDCC_REGISTER_TRIPLE(clusterRelativeBlockIdx, cluster_ctaid)
__REEDCC_REGISTER_TRIPLE(clusterGridDimInClusters, nclusterid)
__REEDCC_REGISTER_TRIPLE(clusterIdx, clusterid)
#undef __REEDCC_REGISTER_TRIPLE

#define __REEDCC_WIDE_ATOMICS(suffix, scope)                                                     \
  __REEDCC_BUILTIN float2 __f2AtomicAdd##suffix(float2* __target, float2 __value) {              \
    float2 __old;                                                                                \
    asm volatile("atom" scope ".add.v2.f32 {%0, %1}, [%2], {%3, %4};"                            \
                 : "=f"(__old.x), "=f"(__old.y)                                                  \
                 : "l"(__target), "f"(__value.x), "f"(__value.y)                                 \
                 : "memory");                                                                    \
    return __old;                                                                                \
  }                                                                                              \
  __REEDCC_BUILTIN float4 __f4AtomicAdd##suffix(float4* __target, float4 __value) {              \
    float4 __old;                                                                                \
    asm volatile("atom" scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], {%5, %6, %7, %8};"            \
                 : "=f"(__old.x), "=f"(__old.y), "=f"(__old.z), "=f"(__old.w)                    \
                 : "l"(__target), "f"(__value.x), "f"(__value.y), "f"(__value.z), "f"(__value.w) \
                 : "memory");                                                                    \
    return __old;                                                                                \
  }                                                                                              \
  __REEDCC_BUILTIN void __u128AtomicCAS##suffix(void* __target, void* __expected, void* __value, \
                                                void* __old) {                                   \
    asm volatile("atom" scope ".cas.b128 %0, [%1], %2, %3;"                                      \
                 : "=q"(*(__uint128_t*)__old)                                                    \
                 : "l"(__target), "q"(*(__uint128_t*)__expected), "q"(*(__uint128_t*)__value)    \
                 : "memory");                                                                    \
  }                                                                                              \
  __REEDCC_BUILTIN void __u128AtomicExch##suffix(void* __target, void* __value, void* __old) {   \
    asm volatile("atom" scope ".exch.b128 %0, [%1], %2;"                                         \
                 : "=q"(*(__uint128_t*)__old)                                                    \
                 : "l"(__target), "q"(*(__uint128_t*)__value)                                    \
                 : "memory");                                                                    \
  }
__REEDCC_WIDE_ATOMICS(, "")
__REEDCC_WIDE_ATOMICS(_block, ".cta")
__REEDCC_WIDE_ATOMICS(_system, ".sys")
#undef __REEDCC_WIDE_ATOMICS
#endif

#if __CUDA_ARCH__ >= 1000
#define __REEDCC_BITS(pair) __builtin_bit_cast(unsigned long long, pair)
#define __REEDCC_PAIR_ARITHMETIC(suffix, rounding)                                      \
  __REEDCC_BUILTIN float2 __ffma2_##suffix##_impl(float2 __x, float2 __y, float2 __z) { \
    unsigned long long __result;                                                        \
    asm("fma" rounding __REEDCC_FLUSH ".f32x2 %0, %1, %2, %3;"                          \
        : "=l"(__result)                                                                \
        : "l"(__REEDCC_BITS(__x)), "l"(__REEDCC_BITS(__y)), "l"(__REEDCC_BITS(__z)));   \
    return __builtin_bit_cast(float2, __result);                                        \
  }                                                                                     \
  __REEDCC_PAIR_OPERATION(add, suffix, rounding)                                        \
  __REEDCC_PAIR_OPERATION(mul, suffix, rounding)
#define __REEDCC_PAIR_OPERATION(name, suffix, rounding)                          \
  __REEDCC_BUILTIN float2 __f##name##2_##suffix##_impl(float2 __x, float2 __y) { \
    unsigned long long __result;                                                 \
    asm(#name rounding __REEDCC_FLUSH ".f32x2 %0, %1, %2;"                       \
        : "=l"(__result)                                                         \
        : "l"(__REEDCC_BITS(__x)), "l"(__REEDCC_BITS(__y)));                     \
    return __builtin_bit_cast(float2, __result);                                 \
  }
#ifdef __REEDCC_FTZ__
#define __REEDCC_FLUSH ".ftz"
#else
#define __REEDCC_FLUSH ""
#endif
__REEDCC_PAIR_ARITHMETIC(rn, ".rn")
__REEDCC_PAIR_ARITHMETIC(rz, ".rz")
__REEDCC_PAIR_ARITHMETIC(rd, ".rm")
__REEDCC_PAIR_ARITHMETIC(ru, ".rp")
#undef __REEDCC_FLUSH
#undef __REEDCC_PAIR_OPERATION
#undef __REEDCC_PAIR_ARITHMETIC
#undef __REEDCC_BITS
#endif

}  // extern "C"

#undef __REEDCC_IN_SPACE
