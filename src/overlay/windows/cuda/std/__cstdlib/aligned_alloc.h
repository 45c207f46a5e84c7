// Where CUDA 13 names aligned_alloc.
#pragma once

#include_next <cuda/std/__cstdlib/aligned_alloc.h>
#include <reedcc/aligned_alloc.h>
