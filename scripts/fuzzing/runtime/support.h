// What every generated kernel may use.
#ifdef __CUDACC__
#include <cuda_fp16.h>
#include <mma.h>
#endif

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using i8 = signed char;
using i16 = short;
using i64 = long long;

#ifdef __CUDACC__
extern __shared__ u32 dynamic_words[], dynamic_alias[];
#define PTX_BARRIER() asm volatile("bar.sync 0;" ::: "memory")
#define PTX_MUL_HI(to, x, y) asm("mul.hi.u32 %0, %1, %2;" : "=r"(to) : "r"(x), "r"(y))
#define PTX_VOLATILE_MUL_HI(to, x, y) \
  asm volatile("mul.hi.u32 %0, %1, %2;" : "=r"(to) : "r"(x), "r"(y))
#define PTX_LOAD(to, from) asm volatile("ld.u32 %0, [%1];" : "=r"(to) : "l"(from) : "memory")
#define PTX_CARRY(text, to, x, y) asm volatile(text " %0, %1, %2;" : "=r"(to) : "r"(x), "r"(y))
#define PTX_ADD_CC(to, x, y) PTX_CARRY("add.cc.u32", to, x, y)
#define PTX_ADDC_CC(to, x, y) PTX_CARRY("addc.cc.u32", to, x, y)
#define PTX_ADDC(to, x, y) PTX_CARRY("addc.u32", to, x, y)
// The passes know these two instructions by name. The stand-ins give back the operand that they
// get.
#define PTX_SHOW_ROW(to, x) asm volatile("mov.b32 %0, %1; /* stmatrix. */" : "=r"(to) : "r"(x))
#define PTX_SHOW_DESCRIPTOR(to, x) \
  asm volatile("mov.b64 %0, %1; /* wgmma.mma_async */" : "=l"(to) : "l"(x))
#define SHARED_ADDRESS(pointer) u32(__cvta_generic_to_shared(pointer))
#endif

// In relocatable code these are in another file, which is this one with ELSEWHERE defined.
extern "C" {
#if defined(__CUDACC_RDC__) && !defined(ELSEWHERE)
__device__ void barrier_elsewhere();
__device__ u32 load_elsewhere(const u32* address);
__device__ void store_elsewhere(u32* address, u32 value);
#else
__device__ __noinline__ void barrier_elsewhere() { __syncthreads(); }
__device__ __noinline__ u32 load_elsewhere(const u32* address) { return *address; }
__device__ __noinline__ void store_elsewhere(u32* address, u32 value) { *address = value; }
#endif
}

// The bits of a NaN are not defined.
static __device__ inline u64 bits(float x) { return x != x ? 1 : __float_as_uint(x); }
static __device__ inline u64 bits(double x) { return x != x ? 1 : __double_as_longlong(x); }

// Tables of 2 KB. The kernels share them, since a module has only 64 KB of constant memory.
#ifndef ELSEWHERE
#define FOUR(x) (x) * 37 % 251, (x) * 41 % 241, (x) * 43 % 239, (x) * 47 % 233
#define SIXTEEN(x) FOUR(x), FOUR(x + 1), FOUR(x + 2), FOUR(x + 3)
#define SIXTY_FOUR(x) SIXTEEN(x), SIXTEEN(x + 4), SIXTEEN(x + 8), SIXTEEN(x + 12)
__constant__ u32 large[512] = {SIXTY_FOUR(1), SIXTY_FOUR(20), SIXTY_FOUR(40), SIXTY_FOUR(60)};
__constant__ u32 grid[8][64] = {{SIXTY_FOUR(3)}, {SIXTY_FOUR(30)}, {}, {SIXTY_FOUR(70)}};
#endif
