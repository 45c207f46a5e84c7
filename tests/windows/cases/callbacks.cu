// The driver calls back into Windows code, and fills a structure that holds a long.
#include <string>

#include "check.h"

void CUDART_CB append(void* text) { *static_cast<std::string*>(text) += "a"; }

void CUDART_CB appendStatus(cudaStream_t, cudaError_t status, void* text) {
  *static_cast<std::string*>(text) += std::to_string(status);
}

int main() {
  std::string text;
  CALL(cudaLaunchHostFunc(nullptr, append, &text));
  CALL(cudaStreamAddCallback(nullptr, appendStatus, &text, 0));
  CALL(cudaDeviceSynchronize());
  CHECK(text == "a0");

  struct {
    cudaPointerAttributes attributes;
    int after = 7;
  } guarded;
  CALL(cudaPointerGetAttributes(&guarded.attributes, toDevice(1)));
  CHECK(guarded.attributes.type == cudaMemoryTypeDevice && guarded.after == 7);
}
