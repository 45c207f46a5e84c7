// Parallel regions and what keeps their threads in step. A part of bridge.h.
#pragma once

REEDCC_IMPORT(int, omp_get_cancellation, void);
REEDCC_IMPORT(void, GOMP_parallel, void (*)(void*), void*, unsigned, unsigned);
REEDCC_IMPORT(void, GOMP_parallel_start, void (*)(void*), void*, unsigned);
REEDCC_IMPORT(void, GOMP_parallel_end, void);
REEDCC_IMPORT(void, GOMP_critical_start, void);
REEDCC_IMPORT(void, GOMP_critical_end, void);
REEDCC_IMPORT(void, GOMP_critical_name_start, void*);
REEDCC_IMPORT(void, GOMP_critical_name_end, void*);
REEDCC_IMPORT(void, GOMP_atomic_start, void);
REEDCC_IMPORT(void, GOMP_atomic_end, void);
REEDCC_IMPORT(bool, GOMP_single_start, void);
REEDCC_IMPORT(void*, GOMP_single_copy_start, void);
REEDCC_IMPORT(void, GOMP_single_copy_end, void*);

enum { reedccOmpFewVariables = 16, reedccOmpMostVariables = 256 };

// A region's body takes two thread numbers, and one word for each variable that it uses.
struct reedccOmpRegion {
  void* body;
  int count;
  void* variables[reedccOmpMostVariables];
};

// The clauses of the region that this thread starts next.
static __thread unsigned reedccOmpThreads, reedccOmpBinding;

#define REEDCC_4(each, at) each(at), each(at + 1), each(at + 2), each(at + 3)
#define REEDCC_16(each, at) \
  REEDCC_4(each, at), REEDCC_4(each, at + 4), REEDCC_4(each, at + 8), REEDCC_4(each, at + 12)
#define REEDCC_64(each, at) \
  REEDCC_16(each, at), REEDCC_16(each, at + 16), REEDCC_16(each, at + 32), REEDCC_16(each, at + 48)
#define REEDCC_256(each, at)                                                \
  REEDCC_64(each, at), REEDCC_64(each, at + 64), REEDCC_64(each, at + 128), \
      REEDCC_64(each, at + 192)
#define REEDCC_TYPE(at) void*
#define REEDCC_VALUE(at) region->variables[at]
#define REEDCC_CALL(list) \
  ((void (*)(int*, int*, list(REEDCC_TYPE, 0)))region->body)(&id, &id, list(REEDCC_VALUE, 0))

// The caller removes the arguments, so those that the body does not take do no harm.
__attribute__((no_sanitize("function", "memory"))) static void reedccOmpEnter(void* data) {
  const struct reedccOmpRegion* region = (const struct reedccOmpRegion*)data;
  int id = 0;
  if (region->count <= reedccOmpFewVariables)
    REEDCC_CALL(REEDCC_16);
  else
    REEDCC_CALL(REEDCC_256);
}

#undef REEDCC_4
#undef REEDCC_16
#undef REEDCC_64
#undef REEDCC_256
#undef REEDCC_TYPE
#undef REEDCC_VALUE
#undef REEDCC_CALL

REEDCC_KMPC(int, global_thread_num, void* where) { return 0; }
REEDCC_KMPC(void, push_num_threads, void* where, int id, int count) { reedccOmpThreads = count; }
REEDCC_KMPC(void, push_proc_bind, void* where, int id, int kind) {
  enum { master = 2, primary = 5 };
  reedccOmpBinding = kind == primary ? master : kind;
}

REEDCC_KMPC(void, fork_call, void* where, int count, void* body, ...) {
  if (count > reedccOmpMostVariables)
    reedccOmpFail("a parallel region uses over 256 variables; put some into a struct");
  struct reedccOmpRegion region = {body, count};
  __builtin_va_list words;
  __builtin_va_start(words, body);
  for (int at = 0; at < count; ++at) region.variables[at] = __builtin_va_arg(words, void*);
  __builtin_va_end(words);
  const unsigned threads = reedccOmpThreads, binding = reedccOmpBinding;
  reedccOmpThreads = reedccOmpBinding = 0;
  reedcc_GOMP_parallel(reedccOmpEnter, &region, threads, binding);
}

// A team of one: the caller runs the body itself.
REEDCC_KMPC(void, serialized_parallel, void* where, int id) {
  reedccOmpThreads = reedccOmpBinding = 0;
  reedcc_GOMP_parallel_start(reedccOmpEnter, NULL, 1);
}
REEDCC_KMPC(void, end_serialized_parallel, void* where, int id) { reedcc_GOMP_parallel_end(); }

REEDCC_KMPC(void, barrier, void* where, int id) { reedcc_GOMP_barrier(); }
REEDCC_KMPC(void, flush, void* where) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
REEDCC_KMPC(int, master, void* where, int id) { return reedcc_omp_get_thread_num() == 0; }
REEDCC_KMPC(void, end_master, void* where, int id) {}
REEDCC_KMPC(int, masked, void* where, int id, int one) {
  return reedcc_omp_get_thread_num() == one;
}
REEDCC_KMPC(void, end_masked, void* where, int id) {}
REEDCC_KMPC(int, single, void* where, int id) { return reedcc_GOMP_single_start(); }
REEDCC_KMPC(void, end_single, void* where, int id) {}

// GCC's runtime picks the thread that broadcasts, so that one offers a place for the source.
REEDCC_KMPC(void, copyprivate, void* where, int id, size_t size, void* data,
            void (*copy)(void*, void*), int isSource) {
  void* ownPlace;
  void** place = (void**)reedcc_GOMP_single_copy_start();
  if (!place) reedcc_GOMP_single_copy_end(place = &ownPlace);
  if (isSource) *place = data;
  reedcc_GOMP_barrier();
  if (!isSource) copy(data, *place);
  reedcc_GOMP_barrier();
}

// The plugin gives named locks GCC's symbols, and makes the unnamed one null.
REEDCC_KMPC(void, critical, void* where, int id, void* lock) {
  lock ? reedcc_GOMP_critical_name_start(lock) : reedcc_GOMP_critical_start();
}
REEDCC_KMPC(void, critical_with_hint, void* where, int id, void* lock, int hint) {
  reedccOmp_critical(where, id, lock);
}
REEDCC_KMPC(void, end_critical, void* where, int id, void* lock) {
  lock ? reedcc_GOMP_critical_name_end(lock) : reedcc_GOMP_critical_end();
}

// 1 has the thread add its share to the result itself, and then call the matching end.
REEDCC_KMPC(int, reduce_nowait, void* where, int id, int count, size_t size, void* data,
            void* combine, void* lock) {
  reedcc_GOMP_atomic_start();
  return 1;
}
REEDCC_KMPC(void, end_reduce_nowait, void* where, int id, void* lock) { reedcc_GOMP_atomic_end(); }
REEDCC_KMPC(int, reduce, void* where, int id, int count, size_t size, void* data, void* combine,
            void* lock) {
  return reedccOmp_reduce_nowait(where, id, count, size, data, combine, lock);
}
REEDCC_KMPC(void, end_reduce, void* where, int id, void* lock) {
  reedcc_GOMP_atomic_end();
  reedcc_GOMP_barrier();
}

// Unless OMP_CANCELLATION is set, `cancel` does nothing.
REEDCC_KMPC(int, cancel, void* where, int id, int kind) {
  if (reedcc_omp_get_cancellation())
    reedccOmpFail("'cancel' works only in files that g++ compiles; unset OMP_CANCELLATION");
  return 0;
}
REEDCC_KMPC(int, cancellationpoint, void* where, int id, int kind) { return 0; }
REEDCC_KMPC(int, cancel_barrier, void* where, int id) {
  reedcc_GOMP_barrier();
  return 0;
}
