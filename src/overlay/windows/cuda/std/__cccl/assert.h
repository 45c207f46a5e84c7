// On the host, CCCL's assertions call glibc's __assert_fail, or from CUDA 13.3 on a macro of MSVC's
// C++ library. MinGW has neither.
#pragma once

#include <assert.h>
#include <stdlib.h>

extern "C" inline __attribute__((noreturn)) void __assert_fail(const char* message,
                                                               const char* file, unsigned line,
                                                               const char*) noexcept {
  _assert(message, file, line);
  abort();
}

#ifndef _STL_VERIFY
#define _STL_VERIFY(condition, message) \
  (static_cast<bool>(condition) ? void() : __assert_fail(message, __FILE__, __LINE__, __func__))
#endif

#include_next <cuda/std/__cccl/assert.h>
