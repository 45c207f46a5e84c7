// MinGW defines each MSVC intrinsic that __has_builtin denies. The device pass denies the host's
// built-ins, yet refuses their definitions. It emits no host code, so declarations are enough.
// No include guard: windows.h and intrin.h each ask for another group of intrinsics.
#ifdef __CUDA_ARCH__
#pragma push_macro("__has_builtin")
#undef __has_builtin
#define __has_builtin(name) 1
#include_next <psdk_inc/intrin-impl.h>
#pragma pop_macro("__has_builtin")
#else
#include_next <psdk_inc/intrin-impl.h>
#endif
