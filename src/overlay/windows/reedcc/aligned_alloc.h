// libcu++ expects aligned_alloc of every compiler but MSVC. No Windows C library has it, because
// free() could not release the block.
#pragma once

#include <stddef.h>

extern "C" void* aligned_alloc(size_t alignment, size_t size)
    __attribute__((error("Windows has no aligned_alloc; use _aligned_malloc and _aligned_free")));
