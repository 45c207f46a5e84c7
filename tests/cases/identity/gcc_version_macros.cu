// With nvcc, __GNUC__ is the host compiler's version, not 4.2, so a guard against old compilers
// passes.
// build-only: all is checked while compiling
#include <cstdio>

// With MinGW's headers, reedcc leaves clang's number.
#if defined(__linux__) && __GNUC__ < 7
#error "this project needs GCC 7 or later"
#endif

int main() {}
