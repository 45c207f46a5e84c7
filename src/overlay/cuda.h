// clang's runtime wrapper asks for the driver API, which nvcc does not include unasked.
#ifndef __REEDCC_IN_WRAPPER
#include_next <cuda.h>
#endif
