// MinGW's assert() calls _assert, which clang has no device version of. Under UNICODE it would
// call _wassert; the narrow form serves both sides. No include guard: each include rereads NDEBUG.
#ifndef __REEDCC_TOOLKIT
#include_next <assert.h>
#else

#pragma push_macro("UNICODE")
#pragma push_macro("_UNICODE")
#undef UNICODE
#undef _UNICODE
#include_next <assert.h>
#pragma pop_macro("_UNICODE")
#pragma pop_macro("UNICODE")

#ifndef REEDCC_DEVICE_ASSERT
#define REEDCC_DEVICE_ASSERT
extern "C" __attribute__((device)) void __assertfail(const char*, const char*, unsigned,
                                                     const char*, size_t);

extern "C++" {
static inline __attribute__((device)) void _assert(const char* condition, const char* file,
                                                   unsigned line,
                                                   const char* function = __builtin_FUNCTION()) {
  __assertfail(condition, file, line, function, sizeof(char));
}
}
#endif

#endif
