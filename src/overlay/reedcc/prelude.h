// What every CUDA file sees before its first line.
#pragma once
#pragma clang system_header

// clang-format off: each header builds on those before it.
#include <reedcc/wrapper.h>
#include <reedcc/attributes.h>
#include <reedcc/builtin_variables.h>
#include <reedcc/device_math.h>
#include <reedcc/host_functions.h>
#include <reedcc/intrinsics.h>
#include <reedcc/heap.h>
#include <reedcc/scoped_atomics.h>
#include <reedcc/dialect.h>
// clang-format on
