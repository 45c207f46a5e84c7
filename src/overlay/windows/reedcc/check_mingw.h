// The driver compiles this to learn whether clang finds the MinGW-w64 that the target asks for.
#include <cstdlib>

#if !defined(__MINGW64_VERSION_MAJOR) || (defined(REEDCC_WANTS_UCRT) && !defined(_UCRT))
#error "this is not the C library of the target"
#endif
