// What every CUDA file sees before its first line.
#pragma once
#pragma clang system_header

// For clang's own headers and the toolkit's innermost ones, this is clang's CUDA.
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDA__")
#undef __NVCC__
#undef __CUDA__
#define __CUDA__ 1

// clang-format off: each header builds on those before it.
#include <reedcc/wrapper.h>
#include <reedcc/attributes.h>
#include <reedcc/builtin_variables.h>
#include <reedcc/device_math.h>
#include <reedcc/host_functions.h>
#include <reedcc/intrinsics.h>
#include <reedcc/simd_in_word.h>
#include <reedcc/heap.h>
#include <reedcc/scoped_atomics.h>
#include <reedcc/repairs.h>
#include <reedcc/dialect.h>
// clang-format on

#pragma pop_macro("__CUDA__")
#pragma pop_macro("__NVCC__")
#include <reedcc/identity.h>
