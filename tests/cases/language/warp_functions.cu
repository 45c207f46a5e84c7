// Barriers, fences, votes, matches, reductions and shuffles.
#include "parts/expect.h"

__global__ void cooperate() {
  constexpr unsigned all = 0xffffffff;
  const int lane = threadIdx.x;
  __threadfence_block();
  __threadfence();
  __threadfence_system();
  __syncthreads();
  EXPECT(__syncthreads_count(lane < 5) == 5);
  EXPECT(!__syncthreads_and(lane) && __syncthreads_or(lane));
  __syncwarp();
  EXPECT(__activemask() & 1u << lane);
  EXPECT(__ballot_sync(all, lane % 2) == 0xaaaaaaaa);
  EXPECT(__all_sync(all, lane < 32) && __any_sync(all, lane == 7) && !__uni_sync(all, lane));
  int same;
  EXPECT(__match_any_sync(all, lane / 16) == (lane < 16 ? 0xffff : 0xffff0000));
  EXPECT(__match_all_sync(all, 1.5, &same) == all && same);
  EXPECT(__reduce_add_sync(all, -lane) == -496 && __reduce_add_sync(all, -1) < 0);
  EXPECT(__reduce_min_sync(all, lane - 3) == -3 && __reduce_max_sync(all, lane - 3u) == ~0u);
  EXPECT(__reduce_or_sync(all, lane) == 31 && __reduce_and_sync(all, lane) == 0);
  EXPECT(__reduce_xor_sync(all, 1u << lane) == all);
  EXPECT(__shfl_sync(all, lane * 0.5, 4) == 2);
  EXPECT(__shfl_xor_sync(all, static_cast<long long>(lane) << 40, 1) >> 40 == (lane ^ 1));
  EXPECT(__shfl_up_sync(all, lane, 1, 8) == (lane % 8 ? lane - 1 : lane));
  EXPECT(__shfl_down_sync(all, 1.0f * lane, 2) == (lane < 30 ? lane + 2 : lane));
}

int main() {
  cooperate<<<1, 32>>>();
  return verdict();
}
