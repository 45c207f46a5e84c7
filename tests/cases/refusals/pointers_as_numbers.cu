// nvcc only warns of these; reedcc names the way round.
// error: pointer to void.*char\*
// error: smaller type.*uintptr_t
__global__ void put(void* bytes, int offset) {
  *static_cast<int*>(bytes + offset) = (unsigned)bytes % 16;
}

int main() {}
