#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(condition)                                          \
  do {                                                            \
    if (!(condition)) {                                           \
      std::printf("%s:%d: %s\n", __FILE__, __LINE__, #condition); \
      std::exit(1);                                               \
    }                                                             \
  } while (false)

// Every library of the toolkit returns 0 for success.
#define CALL(call)                                                           \
  do {                                                                       \
    if (int status = (call)) {                                               \
      std::printf("%s:%d: %s gave %d\n", __FILE__, __LINE__, #call, status); \
      std::exit(1);                                                          \
    }                                                                        \
  } while (false)

template <class T>
T* toDevice(const T& value) {
  T* copy;
  CALL(cudaMalloc(&copy, sizeof(T)));
  CALL(cudaMemcpy(copy, &value, sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

template <class T>
T fromDevice(const T* pointer) {
  T value;
  CALL(cudaMemcpy(&value, pointer, sizeof(T), cudaMemcpyDeviceToHost));
  return value;
}
