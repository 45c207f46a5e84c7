// A loop with a shuffle is unrolled only if all threads run it equally often.
// ptx: (?s)entry uniform.*(shfl\.sync.*){4}entry varying
// no-ptx: (?s)entry varying.*shfl\.sync.*shfl\.sync
// build-only: the PTX says all
extern "C" __global__ void uniform(int* values, int count) {
  int value = values[threadIdx.x], sum = 0;
  for (int lane = 0; lane < count; lane++) sum += __shfl_sync(~0u, value, lane);
  values[threadIdx.x] = sum;
}

extern "C" __global__ void varying(int* values) {
  int value = values[threadIdx.x], sum = 0;
  for (int lane = 0; lane < value; lane++) sum += __shfl_sync(__activemask(), value, lane);
  values[threadIdx.x] = sum;
}

int main() {}
