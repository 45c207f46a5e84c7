// The threads of one block, as coroutines. Each runs until it must wait for others.
#pragma once

struct Index {
  unsigned x;
};
extern "C" Index threadIdx, blockIdx, blockDim, gridDim;

[[noreturn]] void fail(const char* reason);

void startThreads();
void runBlock(void (*body)(), bool backwards);

// Waits for all threads that have not ended, and counts those whose `predicate` holds. The threads
// of a warp must name the same `site`.
unsigned meetBlock(bool predicate, const void* site);
// Waits for the lanes in `mask`, and returns their values by lane.
const unsigned* meetWarp(unsigned mask, unsigned value);
