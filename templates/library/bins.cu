#include "bins.cuh"
#include "histogram.h"

__device__ int binOf(int value) { return min(max(value / 10, 0), binCount - 1); }
