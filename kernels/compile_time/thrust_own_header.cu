#include "sort_and_reduce.h"

__global__ void scramble(int* values) { values[threadIdx.x] = threadIdx.x * 1000 % 257; }

int main() {
  thrust::device_vector<int> values(256);
  scramble<<<1, 256>>>(values.data().get());
  thrust::sort(values.begin(), values.end());
  std::printf("%d\n", thrust::reduce(values.begin(), values.end()));
}
