// The real header reaches cuda_fp16.h and cuda_bf16.h through quotes, which pass the overlay by.
#pragma once

#include <cuda_bf16.h>
#include_next <cuda_fp8.h>
