// Part of the runtime's import library. CUDA 13's DLL takes its error texts from the driver, and
// returns null where there is none, so a program would crash as it reports just that.

#define NOT_EXPORTED __attribute__((visibility("hidden")))

extern const char* (*__imp_cudaGetErrorName)(int error);
extern const char* (*__imp_cudaGetErrorString)(int error);

NOT_EXPORTED const char* cudaGetErrorName(int error) {
  const char* name = __imp_cudaGetErrorName(error);
  return name ? name : "cudaErrorNotSupported";
}

NOT_EXPORTED const char* cudaGetErrorString(int error) {
  const char* text = __imp_cudaGetErrorString(error);
  return text ? text : "no CUDA driver is installed, or it is too old for this CUDA runtime";
}
