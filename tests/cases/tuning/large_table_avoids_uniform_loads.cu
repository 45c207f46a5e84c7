// A loop over a large __constant__ table gets an index that seems to differ by thread.
// ptx: (?s)entry large.*shr\.u32 \S+ \S+ 16;.*ld\.const.*entry small
// no-ptx: (?s)entry small.*shr\.u32 \S+ \S+ 16;
// build-only: the PTX says all
__constant__ float many[4096], few[64];

extern "C" __global__ void large(float* values, int count) {
  for (int i = 0; i < count; i++) values[threadIdx.x] *= many[i];
}

extern "C" __global__ void small(float* values, int count) {
  for (int i = 0; i < count; i++) values[threadIdx.x] *= few[i];
}

int main() {}
