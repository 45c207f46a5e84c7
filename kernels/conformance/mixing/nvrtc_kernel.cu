// Compiled by NVRTC, and launched by nvrtc_host.cu.
#include "types.cuh"

extern "C" __global__ void digestKernel(char small, Record record, Odd odd, short last,
                                        double* result) {
  *result = digest(small, record, odd, last);
}
