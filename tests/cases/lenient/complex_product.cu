// The product and quotient of _Complex numbers need no routine that the GPU lacks.
// no-ptx: \.extern
// build-only: the PTX shows it
__global__ void run(void* wideNumbers, void* narrowNumbers) {
  auto* wide = static_cast<_Complex double*>(wideNumbers);
  auto* narrow = static_cast<_Complex float*>(narrowNumbers);
  wide[0] = wide[1] * wide[2] / wide[3];
  narrow[0] = narrow[1] * narrow[2] / narrow[3];
}

int main() {}
