// Copies vectors to the GPU and back, and ends the program at any CUDA error.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("got %s, wanted no CUDA error\n", cudaGetErrorName(status));
  std::exit(1);
}

template <class T>
static T* upload(const std::vector<T>& host) {
  T* device;
  check(cudaMalloc(&device, host.size() * sizeof(T)));
  check(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

template <class T>
static std::vector<T> download(const T* device, size_t count) {
  check(cudaGetLastError());
  std::vector<T> host(count);
  check(cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost));
  return host;
}
