// A pointer cast to a wider type is accessed at that width, whatever the variable behind it.
// ptx: \.shared \.align 16 \.b8 \w*bytes
// ptx: ld\.shared\.b32
// ptx: st\.shared\.(v4\.b32|v2\.b64)
// no-ptx: (ld|st)\.shared\.(v\d\.)?b8
// build-only: the PTX says all
template <int Size>
__global__ void stage(const int4* in, int* out, int pitch) {
  __shared__ char bytes[Size];
  *reinterpret_cast<int4*>(&bytes[threadIdx.x * pitch]) = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = *(int*)(bytes + out[threadIdx.x]);
}

int main() { stage<4096><<<1, 32>>>(nullptr, nullptr, 16); }
