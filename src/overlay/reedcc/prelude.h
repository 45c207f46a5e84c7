// What every CUDA file sees before its first line.
#pragma once

#include <__clang_cuda_runtime_wrapper.h>
