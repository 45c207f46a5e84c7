// Runs kernels on request, and answers each line of its input with one line:
//
//     record MODULE KERNEL BACKWARDS COUNT LAUNCH...    keeps the memory that the launches leave
//     compare MODULE KERNEL BACKWARDS COUNT LAUNCH...   answers "same", or with the first
//     difference unload
//
// A LAUNCH is: blocks threads a b n k width base. A kernel that faults or hangs ends the process.
#include <sys/time.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include "Device.h"

namespace {

// The memory of one launch. `a` and `b` point into the part in front of `data`.
struct Arena {
  uint32_t arrays[16384];
  uint32_t data[1024];
  float reals[1024];
  uint64_t out[256];
};

constexpr size_t kMostLaunches = device::kPageBytes / sizeof(Arena);
Arena initial[kMostLaunches], recorded[kMostLaunches], latest[kMostLaunches];

uint32_t randomWord() {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state >> 32;
}

// Mostly random bits, with the values at which arithmetic goes wrong in between.
uint32_t testWord() {
  const uint32_t edges[] = {0, 0, 1, 2, 0x7fffffff, 0x80000000, 0xffffffff, 0xffffffff};
  return randomWord() % 8 == 0 ? edges[randomWord() % 8] : randomWord();
}

float testReal() {
  const float edges[] = {0.0F, -0.0F, 1e-40F, -1e-40F, 1e-20F, 3e-23F, 1e19F, 1.0F};
  if (randomWord() % 16 == 0) return edges[randomWord() % 8];
  return static_cast<float>(static_cast<int32_t>(randomWord())) * 0x1p-28F;
}

void fillArenas() {
  for (uint32_t& word : initial[0].arrays) word = testWord();
  for (uint32_t& word : initial[0].data) word = testWord();
  for (float& real : initial[0].reals) real = testReal();
  for (Arena& arena : initial) arena = initial[0];
}

// Stands for an array of four-byte elements that every 32-bit index reaches, signed or not.
char* makeFarArray() {
  constexpr size_t kStep = size_t{1} << 31, kBelow = 4, kAbove = 8;
  char* lowest = device::reserve((kBelow + kAbove + 1) * kStep);
  for (size_t step = 0; step <= kBelow + kAbove; ++step) {
    uint32_t words[4096];
    for (uint32_t& word : words) word = randomWord();
    char* page = lowest + step * kStep;
    device::commit(page);
    device::upload(page + (device::kPageBytes - sizeof words) / 2, words, sizeof words);
  }
  return lowest + kBelow * kStep + device::kPageBytes / 2;
}

Launch readLaunch(char* arena, const char* far) {
  Launch launch{};
  size_t a = 0, b = 0;
  if (std::scanf("%u %u %zu %zu %d %d %d %u", &launch.blocks, &launch.threads, &a, &b, &launch.n,
                 &launch.k, &launch.extra.width, &launch.extra.base) != 8)
    std::abort();
  launch.a = arena + a;
  launch.b = arena + b;
  launch.out = arena + offsetof(Arena, out);
  if (launch.n != 0) launch.extra.data = reinterpret_cast<unsigned*>(arena + offsetof(Arena, data));
  launch.extra.reals = reinterpret_cast<float*>(arena + offsetof(Arena, reals));
  launch.extra.far = far;
  std::memcpy(launch.extra.table, initial[0].data + launch.k, sizeof launch.extra.table);
  return launch;
}

void printComparison(size_t count) {
  for (size_t launch = 0; launch < count; ++launch) {
    if (std::memcmp(&recorded[launch], &latest[launch], sizeof(Arena)) == 0) continue;
    const auto* wanted = reinterpret_cast<const unsigned char*>(&recorded[launch]);
    const auto* got = reinterpret_cast<const unsigned char*>(&latest[launch]);
    size_t at = 0;
    while (wanted[at] == got[at]) ++at;
    if (at < offsetof(Arena, out)) {
      std::printf("launch %zu: byte %zu is %#x, not %#x\n", launch, at, got[at], wanted[at]);
      return;
    }
    at = (at - offsetof(Arena, out)) / sizeof(uint64_t);
    std::printf("launch %zu: out[%zu] is %#lx, not %#lx\n", launch, at, latest[launch].out[at],
                recorded[launch].out[at]);
    return;
  }
  std::puts("same");
}

// In processor time, which a busy machine does not use up. Waiting for a GPU counts, as it spins.
void limitTime(long seconds) {
  const itimerval limit{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
}

}  // namespace

int main(int, char** arguments) {
  const long secondsAllowed = std::atol(arguments[1]);
  device::start();
  fillArenas();
  const char* far = makeFarArray();
  char* arenas = device::reserve(3 * device::kPageBytes) + device::kPageBytes;
  device::commit(arenas);

  std::map<std::string, void*> modules;
  for (char verb[16]; std::scanf("%15s", verb) == 1; std::fflush(stdout)) {
    if (std::strcmp(verb, "unload") == 0) {
      for (const auto& [path, module] : modules) device::unload(module);
      modules.clear();
      std::puts("done");
      continue;
    }
    char path[256], kernel[64];
    int backwards = 0;
    size_t count = 0;
    if (std::scanf("%255s %63s %d %zu", path, kernel, &backwards, &count) != 4 ||
        count > kMostLaunches)
      std::abort();
    void*& module = modules[path];
    if (module == nullptr) module = device::load(path);

    limitTime(secondsAllowed);
    device::upload(arenas, initial, count * sizeof(Arena));
    for (size_t launch = 0; launch < count; ++launch)
      device::launch(module, kernel, readLaunch(arenas + launch * sizeof(Arena), far), backwards);
    const bool records = std::strcmp(verb, "record") == 0;
    device::download(records ? recorded : latest, arenas, count * sizeof(Arena));
    limitTime(0);
    if (records)
      std::puts("done");
    else
      printComparison(count);
  }
}
