// Without this switch the conversions to and from grid constants take pointers for 32 bits wide.
#define __CVTA_PTR_64 1
#include_next <sm_20_intrinsics.hpp>
