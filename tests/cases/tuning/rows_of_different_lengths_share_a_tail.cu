// The last loads of an unrolled loop run under their own conditions, and read nothing past a row.
// The columns behind the last row would fault if they were followed.
#include <cstdio>

constexpr int rows = 64;

__global__ void addRows(const int* starts, const int* columns, const int* values, int* sums) {
  int sum = 0;
  for (int i = starts[threadIdx.x]; i < starts[threadIdx.x + 1]; i++)
    sum = 3 * (sum % 1000) + values[columns[i]];
  sums[threadIdx.x] = sum;
}

int main() {
  constexpr int total = rows * (rows - 1) / 2, spare = 4, farOutside = 1 << 30;
  int *starts, *columns, *values, *sums;
  cudaMallocManaged(&starts, (rows + 1) * sizeof(int));
  cudaMallocManaged(&columns, (total + spare) * sizeof(int));
  cudaMallocManaged(&values, rows * sizeof(int));
  cudaMallocManaged(&sums, rows * sizeof(int));
  for (int row = 0; row <= rows; row++) starts[row] = row * (row - 1) / 2;
  for (int i = 0; i < total + spare; i++) columns[i] = i < total ? i * 7 % rows : farOutside;
  for (int i = 0; i < rows; i++) values[i] = i * i;
  addRows<<<1, rows>>>(starts, columns, values, sums);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int wrong = 0;
  for (int row = 0; row < rows; row++) {
    int sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; i++) sum = 3 * (sum % 1000) + values[columns[i]];
    wrong += sum != sums[row];
  }
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
