// OptiX programs. Its headers reach the ray tracer through calls of this form, to functions that
// only OptiX defines.
struct Parameters {
  unsigned* image;
};
extern "C" __constant__ Parameters parameters;

static __forceinline__ __device__ unsigned launchIndex() {
  unsigned index;
  asm("call (%0), _optix_get_launch_index_x, ();" : "=r"(index) :);
  return index;
}

static __forceinline__ __device__ void setPayload(unsigned value) {
  asm volatile("call _optix_set_payload, (%0, %1);" : : "r"(0), "r"(value) :);
}

extern "C" __global__ void __raygen__draw() { parameters.image[launchIndex()] = FACTOR; }
extern "C" __global__ void __miss__sky() { setPayload(1); }
extern "C" __device__ float __direct_callable__shade(float light) { return light * 0.5f; }
