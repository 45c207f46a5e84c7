// The forms of each expression that clang refuses and nvcc takes: in macros, members and templates.
// flags: -w
#include <cuda_fp16.h>

#include <cstdio>

#define AT(base, offset) (base + offset)
#define CHECK(condition) ((condition) || (std::printf("line %d fails\n", __LINE__), false))

struct Arena {
  void* next;
  void* take(int bytes) {
    void* start = next;
    next += bytes;
    return start;
  }
};

template <class Pointer>
Pointer skip(Pointer pointer) {
  return pointer + 1 + 2;
}

struct Tile {
  static constexpr int rows = 3;
  __host__ __device__ static constexpr int columns() { return 5; }
};

template <class T>
__host__ __device__ int cells(const T& tile) {
  constexpr int rows = tile.rows;
  if constexpr (tile.columns() > 4) return rows * tile.columns();
  return 0;
}

__global__ void clear(void* bytes, half2* pairs) {
  *static_cast<int*>(bytes + 4 * threadIdx.x) = cells(Tile{});
  pairs[threadIdx.x] = {};
}

int main() {
  int words[8];
  char* const bytes = reinterpret_cast<char*>(words);
  Arena arena{words};
  arena.take(4);
  void* walker = words;
  walker += 3;
  walker -= 1;
  return !(CHECK(arena.take(1) == bytes + 4) && CHECK(AT(arena.next, 2) == bytes + 7) &&
           CHECK(walker == bytes + 2) && CHECK(skip(walker) == bytes + 5) &&
           CHECK(skip(words) == words + 3) && CHECK(cells(Tile{}) == 15));
}
