// nvcc only warns of this; reedcc names the way round.
// error: smaller type.*uintptr_t
__global__ void put(void* bytes, int offset) {
  *static_cast<int*>(bytes + offset) = (unsigned)bytes % 16;
}

int main() {}
