// clang's runtime wrapper asks for this part of cuRAND, which a toolkit need not have.
#ifndef __REEDCC_IN_WRAPPER
#include_next <curand_mtgp32_kernel.h>
#endif
