// The host reads const and constexpr device variables, whether or not a kernel uses them, and one
// in global memory may be larger than constant memory.
// ptx: \.global[^;]*large
#include "parts/const_variables.h"
