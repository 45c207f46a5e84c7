// A macro may expand to #pragma, since nvcc reads its preprocessor's output as text.
// ptx: \.pragma "nounroll"
// flags: -Werror all-warnings
// build-only: the PTX shows it
#define KEEP_LOOP #pragma unroll 1
#define KEEP_LOOP #pragma unroll 1
#define MAIN_LOOP KEEP_LOOP

struct Row {
  __device__ static void clear(int* out) {
    MAIN_LOOP
    for (int i = 0; i < 4; ++i) out[i * blockDim.x] = 0;
  }
};

__global__ void clear(int* out) { Row::clear(out); }

int main() {}
