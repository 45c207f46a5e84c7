#pragma once

// Defined in another file than the kernel that calls it, which takes relocatable device code.
__device__ int binOf(int value);
