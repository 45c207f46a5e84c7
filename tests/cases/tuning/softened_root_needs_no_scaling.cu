// rsqrtf skips its care for denormals only where the argument cannot be one.
// ptx: (?s)rsqrt\.approx\.ftz\.f32.*entry bare.*rsqrt\.approx\.f32
// no-ptx: (?s)entry bare.*rsqrt\.approx\.ftz
// build-only: the PTX says all
extern "C" __global__ void softened(float* v) { v[0] = rsqrtf(v[0] * v[0] + v[1] * v[1] + 1e-9f); }

extern "C" __global__ void bare(float* v) {
  v[0] = rsqrtf(v[0] * v[0] + v[1] * v[1]) + rsqrtf(v[2] * v[3] + 1e-9f);
}

int main() {}
