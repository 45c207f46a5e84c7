// Each round of this scan has an element of its own, so 16 rounds load before the first stores.
// ptx: (ld\.global[^\n]*\n(?:[^\n]*(?:add|mov|cvt|mul|shl)\.[^\n]*\n)*\s*){16}
#include <cstdio>

constexpr int columns = 32;

__global__ void scanColumns(int* table, int size) {
  int sum = 0;
  for (int i = threadIdx.x; i < size; i += columns) {
    const int value = table[i];
    table[i] = sum;
    sum += value;
  }
}

int main() {
  constexpr int size = 47 * columns + 5;
  int* table;
  cudaMallocManaged(&table, size * sizeof(int));
  for (int i = 0; i < size; i++) table[i] = i / columns;
  scanColumns<<<1, columns>>>(table, size);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < size; i++) wrong += table[i] != i / columns * (i / columns - 1) / 2;
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
