// The same fault and cure as in cuda_fp16.h.
#pragma once

#include <cuda_fp16.h>

#pragma push_macro("__LP64__")
#define __LP64__ 1
#include_next <cuda_bf16.h>
#pragma pop_macro("__LP64__")
