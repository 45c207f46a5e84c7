// CPU models of NVVM intrinsics and inline PTX. retarget.py makes each name from the intrinsic's
// name or the assembly's text. An `i1` arrives as a byte of which only the lowest bit is set right.
#include <cmath>
#include <cstdint>

#include "Threads.h"

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;

namespace {

u32 lane() { return threadIdx.x % 32; }

// `control` holds the mask of the segment above the highest lane, as in shfl.sync.
u32 segmentMask(u32 control) { return control >> 8 & 31; }
u32 segmentStart(u32 control) { return lane() & segmentMask(control); }
u32 boundOf(u32 control) { return segmentStart(control) | (control & 31 & ~segmentMask(control)); }

u32 shuffle(u32 mask, u32 value, u32 source, bool isInRange) {
  return meetWarp(mask, value)[isInRange ? source : lane()];
}

u32 lanesWith(u32 mask, u32 value, u32 wanted) {
  const u32* values = meetWarp(mask, value);
  u32 lanes = 0;
  for (u32 other = 0; other < 32; ++other) lanes |= u32{values[other] == wanted} << other;
  return lanes & mask;
}

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x; }

float widen(u16 half) { return __builtin_bit_cast(_Float16, half); }
u16 narrow(float x) { return __builtin_bit_cast(u16, static_cast<_Float16>(x)); }

// No thread is interrupted inside a carry chain.
bool carry;

u32 addWithCarry(u32 a, u32 b, bool carryIn) {
  const u64 sum = u64{a} + b + carryIn;
  carry = sum >> 32 != 0;
  return sum;
}

}  // namespace

#define CALLER __builtin_return_address(0)

extern "C" {

// A GPU faults where x86 would not.
void check_alignment(const void* address, u64 bytes) {
  if (reinterpret_cast<uintptr_t>(address) % bytes != 0) fail("a misaligned access");
}

u32 nvvm_read_ptx_sreg_tid_x() { return threadIdx.x; }
u32 nvvm_read_ptx_sreg_ctaid_x() { return blockIdx.x; }
u32 nvvm_read_ptx_sreg_ntid_x() { return blockDim.x; }
u32 nvvm_read_ptx_sreg_nctaid_x() { return gridDim.x; }
void* nvvm_internal_addrspace_wrap(void* pointer) { return pointer; }

void nvvm_barrier_cta_sync_aligned_all(u32) { meetBlock(false, CALLER); }
void ptx_bar_sync_0() { meetBlock(false, CALLER); }
u32 nvvm_barrier_cta_red_popc_aligned_all(u32, u8 holds) { return meetBlock(holds & 1, CALLER); }
bool nvvm_barrier_cta_red_or_aligned_all(u32, u8 holds) { return meetBlock(holds & 1, CALLER); }
void nvvm_bar_warp_sync(u32 mask) { meetWarp(mask, 0); }
void nvvm_membar_cta() {}

u32 nvvm_shfl_sync_idx_i32(u32 mask, u32 value, u32 source, u32 control) {
  source = segmentStart(control) | (source & 31 & ~segmentMask(control));
  return shuffle(mask, value, source, source <= boundOf(control));
}
u32 nvvm_shfl_sync_up_i32(u32 mask, u32 value, u32 delta, u32 control) {
  return shuffle(mask, value, lane() - delta, lane() >= boundOf(control) + delta);
}
u32 nvvm_shfl_sync_down_i32(u32 mask, u32 value, u32 delta, u32 control) {
  return shuffle(mask, value, lane() + delta, lane() + delta <= boundOf(control));
}
u32 nvvm_shfl_sync_bfly_i32(u32 mask, u32 value, u32 flip, u32 control) {
  return shuffle(mask, value, lane() ^ flip, (lane() ^ flip) <= boundOf(control));
}
u32 nvvm_vote_ballot_sync(u32 mask, u8 holds) { return lanesWith(mask, holds & 1, 1); }
bool nvvm_vote_any_sync(u32 mask, u8 holds) { return lanesWith(mask, holds & 1, 1) != 0; }
bool nvvm_vote_all_sync(u32 mask, u8 holds) { return lanesWith(mask, holds & 1, 1) == mask; }
u32 nvvm_match_any_sync_i32(u32 mask, u32 value) { return lanesWith(mask, value, value); }

u32 nvvm_mulhi_ui(u32 a, u32 b) { return u64{a} * b >> 32; }
u32 nvvm_sad_i(int a, int b, u32 sum) { return sum + (a < b ? u32(b) - a : u32(a) - b); }

// The approximations are exact here, as in the reference.
float nvvm_rsqrt_approx_f(float x) { return 1 / std::sqrt(x); }
float nvvm_rsqrt_approx_ftz_f(float x) { return 1 / std::sqrt(flushed(x)); }
float nvvm_sqrt_rn_f(float x) { return std::sqrt(x); }
double nvvm_sqrt_rn_d(double x) { return std::sqrt(x); }
float nvvm_div_rn_f(float a, float b) { return a / b; }
double nvvm_div_rn_d(double a, double b) { return a / b; }
float nvvm_fma_rn_f(float a, float b, float c) { return std::fma(a, b, c); }
int nvvm_f2i_rz(float x) { return static_cast<int>(x); }
u32 nvvm_f2ui_rz(float x) { return static_cast<u32>(x); }
float nvvm_fabs_f32(float x) { return std::fabs(x); }

// What reedcc's passes write.
// An i1 argument leaves the upper bits of its register unset.
u32 ptx_mov_pred_0_1(u32 x) { return x & 1; }
u32 ptx_prmt_b32_0_1_0_0x3210(u32 x) { return x; }
u16 ptx_mov_b16_0_1(u16 x) { return x; }
u32 ptx_mov_b32_0_1(u32 x) { return x; }
// The caller leaves the upper bits of a 16-bit operand undefined.
u32 ptx_mov_b32_0_1_2(u32 low, u32 high) { return high << 16 | (low & 0xffff); }
u64 ptx_mov_b64_0_1(u64 x) { return x; }
u64 ptx_mov_b64_0_0_1(u32 high) { return u64{high} << 32; }
u32 ptx_mov_b32_0_1_stmatrix(u32 x) { return x; }
u64 ptx_mov_b64_0_1_wgmma_mma_async(u64 x) { return x; }
u32 ptx_add_s32_0_1_2(u32 a, u32 b) { return a + b; }
u64 ptx_reg_b32_low_add_s32_low_1_2_mov_b64_0_low_3(u32 a, u32 b, u32 high) {
  return u64{high} << 32 | (a + b);
}
u32 ptx_shr_u32_0_1_16(u32 x) { return x >> 16; }
u32 ptx_mad_lo_s32_0_1_2_3(u32 a, u32 b, u32 c) { return a * b + c; }
u64 ptx_mad_lo_s64_0_1_2_3(u64 a, u64 b, u64 c) { return a * b + c; }
u32 ptx_reg_b64_high_shr_u64_high_1_32_cvt_u32_u64_0_high(u64 x) { return x >> 32; }

// What the headers write.
u32 ptx_bfind_shiftamt_u32_0_1(u32 x) { return x == 0 ? ~0U : __builtin_clz(x); }
u16 ptx_cvt_rn_f16_f32_0_1(float x) { return narrow(x); }
float ptx_cvt_f32_f16_0_1(u16 x) { return widen(x); }
u16 ptx_add_f16_0_1_2(u16 a, u16 b) { return narrow(widen(a) + widen(b)); }
u16 ptx_mul_f16_0_1_2(u16 a, u16 b) { return narrow(widen(a) * widen(b)); }
u32 ptx_mul_hi_u32_0_1_2(u32 a, u32 b) { return nvvm_mulhi_ui(a, b); }
u32 ptx_add_cc_u32_0_1_2(u32 a, u32 b) { return addWithCarry(a, b, false); }
u32 ptx_addc_cc_u32_0_1_2(u32 a, u32 b) { return addWithCarry(a, b, carry); }
u32 ptx_addc_u32_0_1_2(u32 a, u32 b) { return a + b + carry; }
u32 ptx_ld_u32_0_1(const u32* address) { return *address; }

// What support.h leaves to another file in relocatable code.
void barrier_elsewhere() { meetBlock(false, CALLER); }
u32 load_elsewhere(const u32* address) { return *address; }
void store_elsewhere(u32* address, u32 value) { *address = value; }
}
