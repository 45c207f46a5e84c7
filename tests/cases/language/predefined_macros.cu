// The macros that describe the compiler and its flags.
// flags: -gencode arch=compute_90a,code=sm_90a -rdc=true -G
// flags: --extended-lambda --expt-relaxed-constexpr
// build-only: all is checked while compiling
#if !__CUDACC__ || !defined(__CUDACC_RDC__) || !defined(__CUDACC_DEBUG__)
#error "a macro for the compiler's mode is missing"
#endif
#if !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error "a macro for a language switch is missing"
#endif
#if __CUDA_API_VER_MAJOR__ != __CUDACC_VER_MAJOR__ || !defined(__CUDACC_VER_BUILD__)
#error "a version macro is missing"
#endif
#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ != 900 || !defined(__CUDA_ARCH_FEAT_SM90_ALL))
#error "an architecture macro is wrong"
#endif
#if defined(QUALIFIERS) || defined(__cuda_cuda_h__)
#error "a header was included unasked"
#endif
#if !__NVCC__ || !__NVCC_DIAG_PRAGMA_SUPPORT__ || defined(__CUDA__) || defined(CUDA_VERSION)
#error "the compiler does not look like nvcc"
#endif

int main() {}
