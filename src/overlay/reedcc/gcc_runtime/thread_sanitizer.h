// clang's instrumentation calls these, and libtsan has them only from GCC 14 on. It intercepts the
// C library's functions, which serves as well.
#pragma once
#pragma clang system_header

namespace __reedcc_tsan {

#define __REEDCC_PLAIN __attribute__((used, nodebug, disable_sanitizer_instrumentation)) static

__REEDCC_PLAIN void* copy(void*, const void*, __SIZE_TYPE__) __asm__("__tsan_memcpy");
__REEDCC_PLAIN void* move(void*, const void*, __SIZE_TYPE__) __asm__("__tsan_memmove");
__REEDCC_PLAIN void* fill(void*, int, __SIZE_TYPE__) __asm__("__tsan_memset");

void* copy(void* to, const void* from, __SIZE_TYPE__ size) {
  return __builtin_memcpy(to, from, size);
}
void* move(void* to, const void* from, __SIZE_TYPE__ size) {
  return __builtin_memmove(to, from, size);
}
void* fill(void* to, int value, __SIZE_TYPE__ size) { return __builtin_memset(to, value, size); }

#undef __REEDCC_PLAIN

}  // namespace __reedcc_tsan
