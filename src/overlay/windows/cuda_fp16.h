// The toolkit gives inline PTX 64-bit addresses only for MSVC or under __LP64__, and MinGW is
// neither. Without this, __ldg, __stcg and atomicAdd on halves would cut their pointers in two.
#pragma once

// What the real header includes comes first, so that it still sees a 4-byte long.
#include <vector_functions.h>
#ifdef __cplusplus
#include <cstring>
#include <nv/target>
#include <utility>
#endif

#pragma push_macro("__LP64__")
#define __LP64__ 1
#include_next <cuda_fp16.h>
#pragma pop_macro("__LP64__")
