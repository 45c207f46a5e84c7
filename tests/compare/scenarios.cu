// The argument chooses a way of using the GPU. With FAULTY, one bit of element 777 is wrong.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>

constexpr size_t count = 100'000, bytes = count * sizeof(float);

__device__ float table[count];

__device__ float valueAt(size_t index) {
  const float value = 1 + index % 1000 * 0.5f;
#ifdef FAULTY
  if (index == 777) return __int_as_float(__float_as_int(value) ^ 1);
#endif
  return value;
}

__device__ size_t threadIndex() { return size_t(blockIdx.x) * blockDim.x + threadIdx.x; }

__global__ void ramp(float* out, size_t size) {
  if (threadIndex() < size) out[threadIndex()] = valueAt(threadIndex());
}

__global__ void rampTable() {
  if (threadIndex() < count) table[threadIndex()] = valueAt(threadIndex());
}

__global__ void store(int* out, int value) { *out = value; }

__global__ void spin(long long* out, long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) continue;
  *out = start;
}

__global__ void chain(float** nodes) { nodes[0] = reinterpret_cast<float*>(nodes + 1); }

__global__ void crash(int* out) {
#ifdef FAULTY
  out += 1ULL << 40;
#endif
  *out = 1;
}

template <class Element>
Element* allocate(size_t size) {
  Element* memory = nullptr;
  cudaMalloc(&memory, size * sizeof(Element));
  return memory;
}

void launchRamp(float* out, size_t size = count, cudaStream_t stream = nullptr) {
  ramp<<<(size + 255) / 256, 256, 0, stream>>>(out, size);
}

cudaStream_t makeStream() {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  return stream;
}

void useEveryKindOfMemory() {
  float *managed, *pooled, *pinned;
  const cudaStream_t stream = makeStream();
  cudaMallocManaged(&managed, bytes);
  cudaMallocAsync(&pooled, bytes, stream);
  cudaMallocHost(&pinned, bytes);
  for (float* memory : {allocate<float>(count), managed, pooled, pinned})
    launchRamp(memory, count, stream);
  cudaFreeAsync(pooled, stream);
  chain<<<1, 1>>>(allocate<float*>(2));
  rampTable<<<count / 256 + 1, 256>>>();
  cudaDeviceReset();
  store<<<1, 1>>>(allocate<int>(1), 5);
}

void launchGraph() {
  float* out = allocate<float>(count);
  const cudaStream_t stream = makeStream();
  cudaGraph_t graph;
  cudaGraphExec_t instance;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  launchRamp(out, count, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&instance, graph);
  cudaGraphLaunch(instance, stream);
}

void launchFromThreads() {
  std::thread(launchRamp, allocate<float>(count), count, makeStream()).join();
  store<<<1, 1>>>(allocate<int>(1), 5);
}

// Writes the time that CUDA events measure, in nanoseconds.
void timeWithEvents() {
  constexpr size_t size = 1 << 27;
  float *out = allocate<float>(size), milliseconds = 0;
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  for (int launch = 0; launch < 101; ++launch) {
    if (launch == 1) cudaEventRecord(start);
    launchRamp(out, size);
  }
  cudaEventRecord(end);
  cudaEventSynchronize(end);
  cudaEventElapsedTime(&milliseconds, start, end);
  FILE* file = std::fopen("events.txt", "w");
  std::fprintf(file, "%.0f\n", milliseconds * 1e6 / 100);
  std::fclose(file);
}

int main(int, char** arguments) {
  const std::map<std::string, void (*)()> scenarios = {
      {"memory", useEveryKindOfMemory},
      {"graph", launchGraph},
      {"threads", launchFromThreads},
      {"events", timeWithEvents},
      {"clock", [] { spin<<<1, 1>>>(allocate<long long>(1), 1000); }},
      {"crash", [] { crash<<<1, 1>>>(allocate<int>(1)); }},
      {"large", [] { launchRamp(allocate<float>(2'700'000'000), 2'700'000'000); }}};
  scenarios.at(arguments[1])();
  return cudaDeviceSynchronize();
}
