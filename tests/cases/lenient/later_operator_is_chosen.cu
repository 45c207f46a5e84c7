// In device code, an operator that is declared after a template wins over a worse one before it.
// ptx: \b222\b
// no-ptx: \b111\b
// build-only: the PTX shows it
namespace geo {
struct Any {
  __device__ Any(float3) {}
};
__device__ int operator+(Any, Any) { return 111; }

template <class V>
__device__ int combined(V v) {
  return v + -v;
}

__device__ int operator+(float3, float3) { return 222; }
__device__ float3 operator-(float3 v) { return {-v.x, -v.y, -v.z}; }
}  // namespace geo

__global__ void run(int* out) { *out = geo::combined(float3{}); }

int main() {}
