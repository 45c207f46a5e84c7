// Calls a library's kernel from several threads, and catches what the library throws.
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

#include "../check.h"

int squareOnGpu(int value);

bool refuses(int value) try {
  squareOnGpu(value);
  return false;
} catch (const std::domain_error&) {
  return true;
}

int main() {
  CHECK(std::async(std::launch::async, refuses, -1).get());
  std::puts("caught");
  std::vector<std::thread> threads;
  for (int i = 1; i <= 4; ++i) {
    threads.emplace_back([i] { CHECK(refuses(-i) && squareOnGpu(i) == i * i); });
  }
  for (std::thread& thread : threads) thread.join();
}
