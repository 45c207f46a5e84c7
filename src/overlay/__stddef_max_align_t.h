// Stands in for clang's header of this name. long double takes 8 bytes on the device, so the
// host's layout of max_align_t must be spelled out.
#pragma once

#if defined(__NVPTX__)
#define __CLANG_MAX_ALIGN_T_DEFINED
typedef struct {
  long long __integer;
  long double __fraction __attribute__((aligned(16)));
} max_align_t;
#else
#include_next <__stddef_max_align_t.h>
#endif
