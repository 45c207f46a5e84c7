// Loops and sections that a team shares. A part of bridge.h. clang numbers the iterations from 0
// in steps of 1, and its upper bounds are inclusive.
#pragma once

typedef unsigned long long reedccOmpIndex;

#define REEDCC_LOOP_START(kind)                                                           \
  REEDCC_IMPORT(bool, GOMP_loop_ull_##kind##_start, bool, reedccOmpIndex, reedccOmpIndex, \
                reedccOmpIndex, reedccOmpIndex, reedccOmpIndex*, reedccOmpIndex*)
REEDCC_LOOP_START(static);
REEDCC_LOOP_START(dynamic);
REEDCC_LOOP_START(guided);
REEDCC_LOOP_START(ordered_static);
REEDCC_LOOP_START(ordered_dynamic);
REEDCC_LOOP_START(ordered_guided);
#undef REEDCC_LOOP_START
REEDCC_IMPORT(bool, GOMP_loop_ull_runtime_start, bool, reedccOmpIndex, reedccOmpIndex,
              reedccOmpIndex, reedccOmpIndex*, reedccOmpIndex*);
REEDCC_IMPORT(bool, GOMP_loop_ull_ordered_runtime_start, bool, reedccOmpIndex, reedccOmpIndex,
              reedccOmpIndex, reedccOmpIndex*, reedccOmpIndex*);
// These two follow whichever schedule the loop was started with.
REEDCC_IMPORT(bool, GOMP_loop_ull_runtime_next, reedccOmpIndex*, reedccOmpIndex*);
REEDCC_IMPORT(bool, GOMP_loop_ull_ordered_runtime_next, reedccOmpIndex*, reedccOmpIndex*);
REEDCC_IMPORT(void, GOMP_loop_end_nowait, void);
REEDCC_IMPORT(void, GOMP_ordered_start, void);
REEDCC_IMPORT(void, GOMP_ordered_end, void);
REEDCC_IMPORT(int, omp_get_level, void);

// clang's numbers for the schedules. Modifiers stand in higher bits.
enum {
  reedccOmpStaticChunks = 33,
  reedccOmpStatic = 34,
  reedccOmpDynamic = 35,
  reedccOmpGuided = 36,
  reedccOmpRuntime = 37,
  reedccOmpOrdered = 32,  // Added to any of the above.
  reedccOmpScheduleBits = 0xff,
  reedccOmpMostLevels = 32
};

struct reedccOmpShare {
  reedccOmpIndex first, count, stride;
  bool hasLast;
};

// Each thread gets the iterations that it would get from GCC.
static struct reedccOmpShare reedccOmpStaticShare(int schedule, reedccOmpIndex total,
                                                  reedccOmpIndex chunk) {
  const reedccOmpIndex thread = reedcc_omp_get_thread_num(), team = reedcc_omp_get_num_threads();
  struct reedccOmpShare share = {total, 0, total, false};
  if (total == 0) return share;
  if ((schedule & reedccOmpScheduleBits) == reedccOmpStatic) {
    const reedccOmpIndex each = total / team, over = total % team;
    share.first = thread * each + (thread < over ? thread : over);
    share.count = each + (thread < over);
    share.hasLast = share.count > 0 && share.first + share.count == total;
    return share;
  }
  chunk = chunk == 0 ? 1 : chunk < total ? chunk : total;
  const reedccOmpIndex chunks = (total - 1) / chunk + 1;
  if (thread >= chunks) return share;
  share.first = thread * chunk;
  share.count = chunk;
  share.stride = chunk * (chunks < team ? chunks : team);
  share.hasLast = thread == (chunks - 1) % team;
  return share;
}

// GCC's runtime hands out the first chunk at the start; clang asks for it afterwards.
struct reedccOmpLoop {
  reedccOmpIndex first, end, total;
  bool ordered, fresh, more;
};

// A thread is in at most one loop for each level of nested regions.
static struct reedccOmpLoop* reedccOmpCurrentLoop(void) {
  static __thread struct reedccOmpLoop loops[reedccOmpMostLevels];
  const int level = reedcc_omp_get_level();
  if (level >= reedccOmpMostLevels) reedccOmpFail("a loop is nested in over 31 parallel regions");
  return &loops[level];
}

static void reedccOmpStartLoop(int schedule, reedccOmpIndex total, reedccOmpIndex chunk) {
  struct reedccOmpLoop* loop = reedccOmpCurrentLoop();
  schedule &= reedccOmpScheduleBits;
  loop->total = total;
  loop->fresh = true;
  loop->ordered = schedule >= reedccOmpStaticChunks + reedccOmpOrdered;
  if (loop->ordered) schedule -= reedccOmpOrdered;
#define REEDCC_START(kind, ...)                                                                    \
  (loop->ordered ? reedcc_GOMP_loop_ull_ordered_##kind##_start                                     \
                 : reedcc_GOMP_loop_ull_##kind##_start)(true, 0, total, __VA_ARGS__, &loop->first, \
                                                        &loop->end)
  if (schedule == reedccOmpRuntime)
    loop->more = REEDCC_START(runtime, 1);
  else if (schedule == reedccOmpDynamic)
    loop->more = REEDCC_START(dynamic, 1, chunk);
  else if (schedule == reedccOmpGuided)
    loop->more = REEDCC_START(guided, 1, chunk);
  else
    loop->more = REEDCC_START(static, 1, schedule == reedccOmpStaticChunks ? chunk : 0);
#undef REEDCC_START
}

// Null once the thread has done its part.
static const struct reedccOmpLoop* reedccOmpNextChunk(void) {
  struct reedccOmpLoop* loop = reedccOmpCurrentLoop();
  if (!loop->fresh)
    loop->more = (loop->ordered ? reedcc_GOMP_loop_ull_ordered_runtime_next
                                : reedcc_GOMP_loop_ull_runtime_next)(&loop->first, &loop->end);
  loop->fresh = false;
  if (loop->more) return loop;
  reedcc_GOMP_loop_end_nowait();
  return NULL;
}

#define REEDCC_LOOP_CALLS(suffix, Index)                                                       \
  REEDCC_KMPC(void, for_static_init_##suffix, void* where, int id, int schedule, int* hasLast, \
              Index* first, Index* last, Index* stride, Index step, Index chunk) {             \
    const struct reedccOmpShare share =                                                        \
        reedccOmpStaticShare(schedule, (reedccOmpIndex) * last + 1, chunk);                    \
    *first = share.first;                                                                      \
    *last = share.first + share.count - 1;                                                     \
    *stride = share.stride;                                                                    \
    *hasLast = share.hasLast;                                                                  \
  }                                                                                            \
  REEDCC_KMPC(void, dispatch_init_##suffix, void* where, int id, int schedule, Index first,    \
              Index last, Index step, Index chunk) {                                           \
    reedccOmpStartLoop(schedule, (reedccOmpIndex)last + 1, chunk);                             \
  }                                                                                            \
  REEDCC_KMPC(int, dispatch_next_##suffix, void* where, int id, int* hasLast, Index* first,    \
              Index* last, Index* stride) {                                                    \
    const struct reedccOmpLoop* loop = reedccOmpNextChunk();                                   \
    if (!loop) return 0;                                                                       \
    *first = loop->first;                                                                      \
    *last = loop->end - 1;                                                                     \
    *stride = 1;                                                                               \
    *hasLast = loop->end == loop->total;                                                       \
    return 1;                                                                                  \
  }                                                                                            \
  REEDCC_KMPC(void, dispatch_fini_##suffix, void* where, int id) {}
REEDCC_LOOP_CALLS(4, int)
REEDCC_LOOP_CALLS(4u, unsigned)
REEDCC_LOOP_CALLS(8, long long)
REEDCC_LOOP_CALLS(8u, unsigned long long)
#undef REEDCC_LOOP_CALLS

REEDCC_KMPC(void, for_static_fini, void* where, int id) {}
REEDCC_KMPC(void, dispatch_deinit, void* where, int id) {}
REEDCC_KMPC(void, ordered, void* where, int id) { reedcc_GOMP_ordered_start(); }
REEDCC_KMPC(void, end_ordered, void* where, int id) { reedcc_GOMP_ordered_end(); }
