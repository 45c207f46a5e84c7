// From CCCL 3.2 on, this header keeps the result of GetProcAddress in a void*, as only MSVC allows.
#pragma once

#include <cuda/std/__cccl/version.h>

#pragma push_macro("GetProcAddress")
#if CCCL_VERSION >= 3002000
// The C++ library comes first, as in the real header: it keeps min and max from becoming macros.
#include <cstddef>
//
#include <windows.h>

inline void* __reedcc_get_proc_address(HMODULE library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(library, name));
}
#define GetProcAddress __reedcc_get_proc_address
#endif

#include_next <cuda/__driver/driver_api.h>
#pragma pop_macro("GetProcAddress")
