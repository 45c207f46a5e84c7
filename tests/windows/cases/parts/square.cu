// Built as a DLL and as a static library.
#include <stdexcept>

#include "../check.h"

__global__ void square(int* value) { *value *= *value; }

__declspec(dllexport) int squareOnGpu(int value) {
  if (value < 0) throw std::domain_error("negative");
  int* onDevice = toDevice(value);
  square<<<1, 1>>>(onDevice);
  return fromDevice(onDevice);
}
