#include "Threads.h"

#include <setjmp.h>
#include <ucontext.h>

#include <cstdio>
#include <cstdlib>

Index threadIdx, blockIdx, blockDim, gridDim;

namespace {

constexpr unsigned kMostThreads = 64, kLanes = 32;

enum class State { Ready, AtBarrier, InWarpOperation, Ended };

struct Thread {
  jmp_buf resume;
  State state;
  const void* site;
  unsigned mask, value;
  unsigned received[kLanes];
  alignas(16) char stack[512 << 10];
};

Thread threads[kMostThreads];
jmp_buf scheduler;
void (*threadBody)();

// swapcontext would make a system call for every switch.
[[gnu::noinline]] void transfer(jmp_buf from, jmp_buf to) {
  if (_setjmp(from) == 0) _longjmp(to, 1);
}

Thread& waitIn(State state) {
  Thread& self = threads[threadIdx.x];
  self.state = state;
  transfer(self.resume, scheduler);
  return self;
}

void serveLaunches() {
  for (;;) {
    waitIn(State::Ended);
    threadBody();
  }
}

bool hasLane(unsigned mask, unsigned lane) { return (mask >> lane & 1) != 0; }

bool releaseWarpOperation(Thread* warp, unsigned mask) {
  for (unsigned lane = 0; lane < kLanes; ++lane)
    if (hasLane(mask, lane) &&
        (warp[lane].state != State::InWarpOperation || warp[lane].mask != mask))
      return false;
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    if (!hasLane(mask, lane)) continue;
    for (unsigned from = 0; from < kLanes; ++from) warp[lane].received[from] = warp[from].value;
    warp[lane].state = State::Ready;
  }
  return true;
}

bool releaseBarrier() {
  unsigned count = 0;
  const void* sites[kMostThreads / kLanes] = {};
  for (unsigned id = 0; id < blockDim.x; ++id) {
    if (threads[id].state == State::InWarpOperation) fail("a warp operation waits for ever");
    if (threads[id].state != State::AtBarrier) continue;
    const void*& site = sites[id / kLanes];
    if (site != nullptr && site != threads[id].site) fail("a warp waits at two barriers");
    site = threads[id].site;
    count += threads[id].value;
  }
  bool released = false;
  for (unsigned id = 0; id < blockDim.x; ++id) {
    if (threads[id].state != State::AtBarrier) continue;
    threads[id].received[0] = count;
    threads[id].state = State::Ready;
    released = true;
  }
  return released;
}

bool releaseSome() {
  for (unsigned id = 0; id < blockDim.x; ++id)
    if (threads[id].state == State::InWarpOperation &&
        releaseWarpOperation(&threads[id - id % kLanes], threads[id].mask))
      return true;
  return releaseBarrier();
}

}  // namespace

void fail(const char* reason) {
  std::puts(reason);
  std::exit(1);
}

void startThreads() {
  for (threadIdx.x = 0; threadIdx.x < kMostThreads; ++threadIdx.x) {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = threads[threadIdx.x].stack;
    context.uc_stack.ss_size = sizeof(Thread::stack);
    makecontext(&context, serveLaunches, 0);
    if (_setjmp(scheduler) == 0) setcontext(&context);
  }
}

void runBlock(void (*body)(), bool backwards) {
  if (blockDim.x > kMostThreads) fail("the block is too large");
  threadBody = body;
  for (unsigned id = 0; id < blockDim.x; ++id) threads[id].state = State::Ready;
  do {
    for (unsigned turn = 0; turn < blockDim.x; ++turn) {
      threadIdx.x = backwards ? blockDim.x - 1 - turn : turn;
      if (threads[threadIdx.x].state == State::Ready)
        transfer(scheduler, threads[threadIdx.x].resume);
    }
  } while (releaseSome());
}

unsigned meetBlock(bool predicate, const void* site) {
  threads[threadIdx.x].value = predicate;
  threads[threadIdx.x].site = site;
  return waitIn(State::AtBarrier).received[0];
}

const unsigned* meetWarp(unsigned mask, unsigned value) {
  if (!hasLane(mask, threadIdx.x % kLanes)) fail("a lane is missing from its own mask");
  threads[threadIdx.x].mask = mask;
  threads[threadIdx.x].value = value;
  return waitIn(State::InWarpOperation).received;
}
