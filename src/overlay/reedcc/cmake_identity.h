// Only for the file by which CMake identifies a compiler.

// The compiler that -ccbin names, which is the host compiler that CMake is to report.
#ifdef __REEDCC_HOST__GNUC__
#undef __GNUC__
#undef __GNUC_MINOR__
#undef __GNUC_PATCHLEVEL__
#define __GNUC__ __REEDCC_HOST__GNUC__
#define __GNUC_MINOR__ __REEDCC_HOST__GNUC_MINOR__
#define __GNUC_PATCHLEVEL__ __REEDCC_HOST__GNUC_PATCHLEVEL__
#undef __clang_major__
#undef __clang_minor__
#undef __clang_patchlevel__
#ifdef __REEDCC_HOST__clang_major__
#define __clang_major__ __REEDCC_HOST__clang_major__
#define __clang_minor__ __REEDCC_HOST__clang_minor__
#define __clang_patchlevel__ __REEDCC_HOST__clang_patchlevel__
#else
#undef __clang__
#endif
#endif
