// Hashes, ciphers and modular arithmetic. Round constants and tables are random inputs, which cost
// the same as the standard ones.
#include "benchmark.h"

__device__ inline uint32_t rotateLeft(uint32_t x, int n) { return x << n | x >> (32 - n); }
__device__ inline uint32_t rotateRight(uint32_t x, int n) { return x >> n | x << (32 - n); }

namespace sha256 {
__constant__ uint32_t roundConstants[64];
__device__ void compress(uint32_t state[8], const uint32_t block[16]) {
  uint32_t w[64];
  for (int i = 0; i < 16; i++) w[i] = block[i];
  for (int i = 16; i < 64; i++) {
    uint32_t s0 = rotateRight(w[i - 15], 7) ^ rotateRight(w[i - 15], 18) ^ (w[i - 15] >> 3);
    uint32_t s1 = rotateRight(w[i - 2], 17) ^ rotateRight(w[i - 2], 19) ^ (w[i - 2] >> 10);
    w[i] = w[i - 16] + s0 + w[i - 7] + s1;
  }
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
  uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
  for (int i = 0; i < 64; i++) {
    uint32_t t1 = h + (rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25)) +
                  ((e & f) ^ (~e & g)) + roundConstants[i] + w[i];
    uint32_t t2 = (rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22)) +
                  ((a & b) ^ (a & c) ^ (b & c));
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
  state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}
__global__ void kernel(const uint32_t* messages, uint32_t* digests, int blocks) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t state[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  for (int b = 0; b < blocks; b++) compress(state, messages + (id * blocks + b) * 16);
  for (int i = 0; i < 8; i++) digests[id * 8 + i] = state[i];
}
void run(Buffers& buffers) {
  const int count = 1 << 18, blocks = 4;
  uint32_t* constants = buffers.bits(64);
  uint32_t* messages = buffers.bits(count * blocks * 16);
  cudaMemcpyToSymbolAsync(roundConstants, constants, 256, 0, cudaMemcpyDeviceToDevice);
  kernel<<<count / 128, 128>>>(messages, buffers.exactOut<uint32_t>(count * 8), blocks);
}
}  // namespace sha256
BENCHMARK(sha256)

namespace chacha20 {
__device__ void quarterRound(uint32_t* x, int a, int b, int c, int d) {
  x[a] += x[b], x[d] = rotateLeft(x[d] ^ x[a], 16);
  x[c] += x[d], x[b] = rotateLeft(x[b] ^ x[c], 12);
  x[a] += x[b], x[d] = rotateLeft(x[d] ^ x[a], 8);
  x[c] += x[d], x[b] = rotateLeft(x[b] ^ x[c], 7);
}
__global__ void kernel(const uint32_t* key, uint32_t* stream, int count) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t start[16], x[16];
  for (int i = 0; i < 16; i++) x[i] = start[i] = i == 12 ? id : key[i];
  for (int round = 0; round < 10; round++) {
    for (int i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
    for (int i = 0; i < 4; i++)
      quarterRound(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
  }
  for (int i = 0; i < 16; i++) stream[i * count + id] = x[i] + start[i];
}
void run(Buffers& buffers) {
  const int count = 1 << 20;
  uint32_t* key = buffers.bits(16);
  kernel<<<count / 256, 256>>>(key, buffers.exactOut<uint32_t>(16 * count), count);
}
}  // namespace chacha20
BENCHMARK(chacha20)

namespace aes_rounds {
__global__ void kernel(const uint32_t* tables, const uint32_t* keys, uint4* out, int rounds) {
  __shared__ uint32_t table[4][256];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) table[i / 256][i % 256] = tables[i];
  __syncthreads();
  uint32_t id = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t s[4] = {keys[0], keys[1], keys[2], keys[3] ^ id};
  for (int round = 1; round <= rounds; round++) {
    uint32_t t[4];
    for (int i = 0; i < 4; i++)
      t[i] = table[0][s[i] >> 24] ^ table[1][s[(i + 1) % 4] >> 16 & 255] ^
             table[2][s[(i + 2) % 4] >> 8 & 255] ^ table[3][s[(i + 3) % 4] & 255] ^
             keys[4 * round + i];
    for (int i = 0; i < 4; i++) s[i] = t[i];
  }
  out[id] = make_uint4(s[0], s[1], s[2], s[3]);
}
void run(Buffers& buffers) {
  const int count = 1 << 21;
  uint32_t* tables = buffers.bits(1024);
  uint32_t* keys = buffers.bits(60);
  kernel<<<count / 256, 256>>>(tables, keys, buffers.exactOut<uint4>(count), 14);
}
}  // namespace aes_rounds
BENCHMARK(aes_rounds)

namespace string_hash {
// FNV-1a over strings of differing lengths.
__global__ void kernel(const char* text, const int* starts, uint64_t* hashes, int count) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= count) return;
  uint64_t hash = 14695981039346656037ULL;
  for (int i = starts[id]; i < starts[id + 1]; i++)
    hash = (hash ^ uint8_t(text[i])) * 1099511628211ULL;
  hashes[id] = hash;
}
void run(Buffers& buffers) {
  const int count = 1 << 19;
  char* text = buffers.bits<char>((count + 1) * 60);
  int* starts = buffers.input<int>(count + 1,
                                   [](int i, Random& random) { return i * 60 + random.below(40); });
  kernel<<<count / 256, 256>>>(text, starts, buffers.exactOut<uint64_t>(count), count);
}
}  // namespace string_hash
BENCHMARK(string_hash)

namespace modular_power {
__global__ void kernel(const uint32_t* bases, const uint32_t* exponents, uint32_t* out,
                       uint32_t modulus) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint64_t base = bases[id] % modulus, result = 1;
  for (uint32_t e = exponents[id]; e != 0; e >>= 1) {
    if (e & 1) result = result * base % modulus;
    base = base * base % modulus;
  }
  out[id] = uint32_t(result);
}
void run(Buffers& buffers) {
  const int count = 1 << 20;
  uint32_t* bases = buffers.bits(count);
  uint32_t* exponents = buffers.bits(count);
  kernel<<<count / 256, 256>>>(bases, exponents, buffers.exactOut<uint32_t>(count), 998244353);
}
}  // namespace modular_power
BENCHMARK(modular_power)

namespace sha1_search {
__global__ void kernel(const uint32_t* prefix, uint32_t* lowest, int tries) {
  uint32_t id = blockIdx.x * blockDim.x + threadIdx.x, best = ~0u;
  for (int attempt = 0; attempt < tries; attempt++) {
    uint32_t w[80];
    for (int i = 0; i < 16; i++) w[i] = prefix[i];
    w[0] ^= id * tries + attempt;
    for (int i = 16; i < 80; i++) w[i] = rotateLeft(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
    uint32_t a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476, e = 0xc3d2e1f0;
    for (int i = 0; i < 80; i++) {
      uint32_t f;
      if (i < 20)
        f = ((b & c) | (~b & d)) + 0x5a827999;
      else if (i < 40)
        f = (b ^ c ^ d) + 0x6ed9eba1;
      else if (i < 60)
        f = ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
      else
        f = (b ^ c ^ d) + 0xca62c1d6;
      uint32_t next = rotateLeft(a, 5) + f + e + w[i];
      e = d, d = c, c = rotateLeft(b, 30), b = a, a = next;
    }
    best = min(best, a);
  }
  lowest[id] = best;
}
void run(Buffers& buffers) {
  const int count = 1 << 19;
  uint32_t* prefix = buffers.bits(16);
  kernel<<<count / 256, 256>>>(prefix, buffers.exactOut<uint32_t>(count), 16);
}
}  // namespace sha1_search
BENCHMARK(sha1_search)
