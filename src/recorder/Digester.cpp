#include "recorder/Digester.h"

namespace reedcc::recorder {
namespace {

constexpr unsigned threadsPerChunk = 256;

// A block takes a chunk. Its digest is the size plus the sum of mix(word + place × odd constant)
// over its 64-bit words. mix, SplitMix64's finaliser, is a bijection, so one wrong word always
// shows. PTX, which the driver compiles, runs on every GPU and needs no toolkit to build.
constexpr char digestPtx[] = R"(
.version 7.0
.target sm_50
.address_size 64

.visible .entry reedcc_digest(.param .u64 chunks, .param .u64 results, .param .u32 fill,
                              .param .u32 firstFill, .param .align 8 .b8 windows[32])
{
  .reg .pred %p, %aligned, %holds;
  .reg .b32 %thread, %block, %fill, %firstFill, %low, %high, %lane, %bits, %width;
  .reg .b64 %entry, %start, %size, %offset, %end, %place, %word, %sum, %t, %w<4>;
  .shared .align 8 .u64 total;

  mov.u32 %thread, %tid.x;
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  ld.param.u32 %fill, [fill];
  ld.param.u32 %firstFill, [firstFill];
  ld.param.u64 %w0, [windows];
  ld.param.u64 %w1, [windows+8];
  ld.param.u64 %w2, [windows+16];
  ld.param.u64 %w3, [windows+24];
  ld.param.u64 %entry, [chunks];
  mad.wide.u32 %entry, %block, 16, %entry;
  ld.v2.u64 {%start, %size}, [%entry];
  setp.eq.u32 %p, %thread, 0;
  @%p st.shared.u64 [total], %size;
  bar.sync 0;
  and.b64 %t, %start, 7;
  setp.eq.u64 %aligned, %t, 0;
  setp.ne.u32 %holds, %thread, %thread;
  mov.u64 %sum, 0;
  mul.wide.u32 %offset, %thread, 8;

NEXT_WORD:
  setp.ge.u64 %p, %offset, %size;
  @%p bra REDUCE;
  add.u64 %end, %offset, 8;
  setp.le.and.u64 %p, %end, %size, %aligned;
  @!%p bra BY_BYTES;
  add.u64 %place, %start, %offset;
  ld.u64 %word, [%place];
  bra MIX;
BY_BYTES:
  min.u64 %end, %end, %size;
  mov.u64 %word, 0;
NEXT_BYTE:
  sub.u64 %end, %end, 1;
  add.u64 %place, %start, %end;
  ld.u8 %t, [%place];
  shl.b64 %word, %word, 8;
  or.b64 %word, %word, %t;
  setp.gt.u64 %p, %end, %offset;
  @%p bra NEXT_BYTE;
MIX:
  setp.ge.u64 %p, %word, %w0;
  setp.lt.and.u64 %p, %word, %w1, %p;
  or.pred %holds, %holds, %p;
  setp.ge.u64 %p, %word, %w2;
  setp.lt.and.u64 %p, %word, %w3, %p;
  or.pred %holds, %holds, %p;
  mov.b64 {%low, %high}, %word;
  setp.eq.u32 %p, %low, %fill;
  selp.b32 %low, %firstFill, %low, %p;
  setp.eq.u32 %p, %high, %fill;
  selp.b32 %high, %firstFill, %high, %p;
  mov.b64 %word, {%low, %high};
  add.u64 %t, %offset, 1;
  mad.lo.u64 %word, %t, 0x9e3779b97f4a7c15, %word;
  shr.u64 %t, %word, 30;
  xor.b64 %word, %word, %t;
  mul.lo.u64 %word, %word, 0xbf58476d1ce4e5b9;
  shr.u64 %t, %word, 27;
  xor.b64 %word, %word, %t;
  mul.lo.u64 %word, %word, 0x94d049bb133111eb;
  shr.u64 %t, %word, 31;
  xor.b64 %word, %word, %t;
  add.u64 %sum, %sum, %word;
  mad.wide.u32 %offset, %width, 8, %offset;
  bra NEXT_WORD;

REDUCE:
  mov.u32 %lane, 16;
NEXT_LANE:
  mov.b64 {%low, %high}, %sum;
  shfl.sync.bfly.b32 %low, %low, %lane, 31, 0xffffffff;
  shfl.sync.bfly.b32 %high, %high, %lane, 31, 0xffffffff;
  mov.b64 %t, {%low, %high};
  add.u64 %sum, %sum, %t;
  shr.u32 %lane, %lane, 1;
  setp.ne.u32 %p, %lane, 0;
  @%p bra NEXT_LANE;
  and.b32 %bits, %thread, 31;
  setp.eq.u32 %p, %bits, 0;
  @%p red.shared.add.u64 [total], %sum;
  bar.red.or.pred %holds, 0, %holds;
  setp.ne.u32 %p, %thread, 0;
  @%p ret;
  ld.shared.u64 %sum, [total];
  selp.u64 %t, 1, 0, %holds;
  ld.param.u64 %entry, [results];
  mad.wide.u32 %entry, %block, 16, %entry;
  st.v2.u64 [%entry], {%sum, %t};
  ret;
}
)";

}  // namespace

void Digester::setChunks(const std::vector<Chunk>& chunks) {
  count_ = chunks.size();
  if (count_ == 0) return;
  if (count_ > capacity_) {
    if (chunks_ != 0) callDriver("cuMemFree_v2", chunks_);
    capacity_ = 2 * count_;
    callDriver("cuMemAlloc_v2", &chunks_, capacity_ * (sizeof(Chunk) + sizeof(Result)));
    results_ = chunks_ + capacity_ * sizeof(Chunk);
  }
  callDriver("cuMemcpyHtoD_v2", chunks_, chunks.data(), count_ * sizeof(Chunk));
}

std::vector<Digester::Result> Digester::digest(uint32_t fill, record::AddressWindows windows) {
  std::vector<Result> results(count_);
  if (count_ == 0) return results;
  if (!kernel_) {
    Handle module = nullptr;
    callDriver("cuModuleLoadData", &module, static_cast<const char*>(digestPtx));
    callDriver("cuModuleGetFunction", &kernel_, module, "reedcc_digest");
  }
  uint32_t firstFill = fill == 0 ? 0 : record::fills[0];
  void* parameters[] = {&chunks_, &results_, &fill, &firstFill, &windows};
  callDriver("cuLaunchKernel", kernel_, unsigned(count_), 1U, 1U, threadsPerChunk, 1U, 1U, 0U,
             Handle{}, static_cast<void**>(parameters), Handle{});
  callDriver("cuMemcpyDtoH_v2", results.data(), results_, count_ * sizeof(Result));
  return results;
}

}  // namespace reedcc::recorder
