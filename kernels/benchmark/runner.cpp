// Usage: runner ROUNDS NAME,NAME,... REFERENCE.so OTHER.so...
// Runs each benchmark from every library in turn and prints one JSON line for each pair.
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

#include "benchmark.h"

namespace {

using Bytes = std::vector<char>;
using Benchmark = void (*)(Buffers&);

constexpr float kSampleMilliseconds = 0.5F;

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "runner: %s\n", message.c_str());
  std::exit(1);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) fail(cudaGetErrorString(status));
}

// The norm of the difference over the norm of the reference; NaN if either holds a NaN.
template <class T>
double relativeError(const Bytes& got, const Bytes& wanted) {
  double difference = 0;
  double size = 0;
  for (size_t at = 0; at < wanted.size(); at += sizeof(T)) {
    T left;
    T right;
    std::memcpy(&left, &got[at], sizeof(T));
    std::memcpy(&right, &wanted[at], sizeof(T));
    difference += (double(left) - right) * (double(left) - right);
    size += double(right) * right;
  }
  return std::sqrt(difference / size);
}

struct Output {
  Compare compare;
  Bytes bytes;

  bool operator==(const Output& other) const { return bytes == other.bytes; }

  // Compilers may fuse different products, so real numbers need only be close.
  bool agreesWith(const Output& wanted) const {
    if (compare == Compare::AsFloats) return relativeError<float>(bytes, wanted.bytes) < 1e-4;
    if (compare == Compare::AsDoubles) return relativeError<double>(bytes, wanted.bytes) < 1e-11;
    const bool written = std::any_of(bytes.begin(), bytes.end(), [](char c) { return c != 0; });
    return written && bytes == wanted.bytes;
  }
};

class DeviceBuffers final : public Buffers {
 public:
  DeviceBuffers() = default;
  DeviceBuffers(const DeviceBuffers&) = delete;
  ~DeviceBuffers() {
    for (void* memory : all_) cudaFree(memory);
  }

  void launch(Benchmark benchmark) {
    next_ = 0;
    benchmark(*this);
    check(cudaGetLastError());
  }

  std::vector<Output> outputsOf(Benchmark benchmark) {
    for (const Slot& slot : outputs_) check(cudaMemset(slot.memory, 0, slot.size));
    launch(benchmark);
    std::vector<Output> outputs;
    for (const Slot& slot : outputs_) {
      Bytes& bytes = outputs.emplace_back(Output{slot.compare, Bytes(slot.size)}).bytes;
      check(cudaMemcpy(bytes.data(), slot.memory, slot.size, cudaMemcpyDeviceToHost));
    }
    return outputs;
  }

 private:
  struct Slot {
    void* memory;
    size_t size;
    Compare compare;
  };

  void* nextInput(size_t size, Fill fill, void* context) override {
    if (next_ == all_.size()) {
      Bytes bytes(size);
      if (fill != nullptr) fill(bytes.data(), size, random_, context);
      check(cudaMalloc(&all_.emplace_back(), size));
      check(cudaMemcpy(all_.back(), bytes.data(), size, cudaMemcpyHostToDevice));
    }
    return all_[next_++];
  }

  void* nextOutput(size_t size, Compare compare) override {
    const bool isNew = next_ == all_.size();
    void* memory = nextInput(size, nullptr, nullptr);
    if (isNew) outputs_.push_back({memory, size, compare});
    return memory;
  }

  std::vector<void*> all_;
  std::vector<Slot> outputs_;
  size_t next_ = 0;
  Random random_{1};
};

float millisecondsPerLaunch(DeviceBuffers& buffers, Benchmark benchmark, int launches) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  // An untimed launch warms the caches and keeps the GPU busy while the timed ones are queued.
  buffers.launch(benchmark);
  check(cudaEventRecord(start));
  for (int i = 0; i < launches; i++) buffers.launch(benchmark);
  check(cudaEventRecord(stop));
  check(cudaEventSynchronize(stop));
  float elapsed = 0;
  check(cudaEventElapsedTime(&elapsed, start, stop));
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  return elapsed / float(launches);
}

void measure(const std::string& name, const std::vector<void*>& libraries, int rounds) {
  std::vector<Benchmark> builds;
  for (void* library : libraries) {
    void* symbol = dlsym(library, ("benchmark_" + name).c_str());
    if (symbol == nullptr) fail(dlerror());
    builds.push_back(reinterpret_cast<Benchmark>(symbol));
  }

  DeviceBuffers buffers;
  const std::vector<Output> wanted = buffers.outputsOf(builds[0]);
  std::vector<const char*> verdicts;
  for (Benchmark build : builds) {
    const std::vector<Output> got = buffers.outputsOf(build);
    const bool agrees =
        std::equal(got.begin(), got.end(), wanted.begin(),
                   [](const Output& a, const Output& b) { return a.agreesWith(b); });
    verdicts.push_back(!agrees ? "wrong" : got == wanted ? "identical" : "close");
  }

  const int launches = 1 + int(kSampleMilliseconds / millisecondsPerLaunch(buffers, builds[0], 1));
  std::vector<std::string> times(builds.size());
  for (int round = 0; round < rounds; round++) {
    for (size_t turn = 0; turn < builds.size(); turn++) {
      const size_t i = (turn + round) % builds.size();
      times[i] += round == 0 ? "" : ",";
      times[i] += std::to_string(millisecondsPerLaunch(buffers, builds[i], launches));
    }
  }
  for (size_t i = 0; i < builds.size(); i++) {
    std::printf(R"({"benchmark":"%s","library":%zu,"result":"%s","milliseconds":[%s]})",
                name.c_str(), i, verdicts[i], times[i].c_str());
    std::puts("");
  }
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) fail("usage: runner ROUNDS NAME,NAME,... REFERENCE.so OTHER.so...");
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("{\"device\":\"%s\"}\n", device.name);

  std::vector<void*> libraries;
  for (int i = 3; i < argc; i++) {
    libraries.push_back(dlopen(argv[i], RTLD_NOW | RTLD_LOCAL));
    if (libraries.back() == nullptr) fail(dlerror());
  }
  std::istringstream names(argv[2]);
  for (std::string name; std::getline(names, name, ',');)
    measure(name, libraries, std::atoi(argv[1]));
}
