// A loop's last block stays last, so that ptxas closes the loop with a single jump.
// ptx: @%p\d+ bra\s+\$L__BB\w+;\s*\$L__BB\w+:\s*ret;
// build-only: the PTX says all
__global__ void alternate(volatile int* cells, int count) {
#pragma unroll 1
  for (int i = 0; i < count; i++) {
    if (cells[0] != 0)
      cells[1] = cells[2];
    else
      atomicAdd((int*)cells + 3, cells[4]);
    cells[5] = i;
  }
}

int main() {}
