// Tasks. A part of bridge.h.
#pragma once

REEDCC_IMPORT(void, GOMP_task, void (*)(void*), void*, void*, long, long, bool, unsigned, void**,
              int, void*);
REEDCC_IMPORT(void, GOMP_taskwait, void);
REEDCC_IMPORT(void, GOMP_taskwait_depend, void**);
REEDCC_IMPORT(void, GOMP_taskgroup_start, void);
REEDCC_IMPORT(void, GOMP_taskgroup_end, void);

// How clang's part of a task starts. Its private variables follow.
struct reedccOmpTaskStart {
  void* shared;
  int (*run)(int, void*);
  int part;
  int (*destroy)(int, void*);
};

// Stands before clang's part, which its shared variables' addresses follow.
struct __attribute__((aligned(64))) reedccOmpTask {
  void* allocation;
  size_t size, sharedSize;
  int flags;
  bool started, unfinished;
};

struct reedccOmpDependence {
  void* address;
  size_t size;
  unsigned char kind;
};

static struct reedccOmpTask* reedccOmpTaskOf(void* start) {
  return (struct reedccOmpTask*)start - 1;
}

REEDCC_KMPC(void*, omp_task_alloc, void* where, int id, int flags, size_t size, size_t sharedSize,
            int (*run)(int, void*)) {
  size = __builtin_align_up(size, sizeof(void*));
  char* allocation = (char*)__builtin_malloc(2 * sizeof(struct reedccOmpTask) + size + sharedSize);
  if (!allocation) reedccOmpFail("no memory is left for a task");
  struct reedccOmpTask* task =
      (struct reedccOmpTask*)__builtin_align_up(allocation, __alignof__(struct reedccOmpTask));
  const struct reedccOmpTask fresh = {allocation, size, sharedSize, flags, false, true};
  *task = fresh;
  struct reedccOmpTaskStart* start = (struct reedccOmpTaskStart*)(task + 1);
  start->shared = (char*)start + size;
  start->run = run;
  start->part = 0;
  return start;
}

__attribute__((no_sanitize("function"))) static void reedccOmpFreeTask(void* start) {
  enum { hasDestructors = 8 };
  if (reedccOmpTaskOf(start)->flags & hasDestructors)
    ((struct reedccOmpTaskStart*)start)->destroy(0, start);
  __builtin_free(reedccOmpTaskOf(start)->allocation);
}

// An untied task runs in parts, and submits itself again at the end of each.
__attribute__((no_sanitize("function"))) static void reedccOmpFinishTask(void* startAddress) {
  struct reedccOmpTaskStart* start = *(struct reedccOmpTaskStart**)startAddress;
  struct reedccOmpTask* task = reedccOmpTaskOf(start);
  task->started = true;
  while (task->unfinished) {
    task->unfinished = false;
    start->run(0, start);
  }
  reedccOmpFreeTask(start);
}

// GCC's list: the count, the count of those written, then their addresses, and the others'.
static void** reedccOmpListDependences(int count, const struct reedccOmpDependence* given) {
  enum { onlyRead = 1 };
  void** list = (void**)__builtin_malloc((2 + count) * sizeof(void*));
  if (!list) reedccOmpFail("no memory is left for a task");
  size_t written = 0, end = count;
  for (int at = 0; at < count; ++at)
    list[2 + (given[at].kind == onlyRead ? --end : written++)] = given[at].address;
  list[0] = (void*)(size_t)count;
  list[1] = (void*)written;
  return list;
}

static void reedccOmpSubmit(void* start, bool deferred, void** dependences) {
  enum { isFinal = 2, hasDependences = 8 };
  const unsigned flags =
      (reedccOmpTaskOf(start)->flags & isFinal) | (dependences ? hasDependences : 0);
  reedcc_GOMP_task(reedccOmpFinishTask, &start, NULL, sizeof start, sizeof start, deferred, flags,
                   dependences, 0, NULL);
}

REEDCC_KMPC(int, omp_task, void* where, int id, void* start) {
  if (reedccOmpTaskOf(start)->started)
    reedccOmpTaskOf(start)->unfinished = true;
  else
    reedccOmpSubmit(start, true, NULL);
  return 0;
}

REEDCC_KMPC(int, omp_task_with_deps, void* where, int id, void* start, int count,
            const struct reedccOmpDependence* given, int unusedCount, void* unused) {
  void** list = reedccOmpListDependences(count, given);
  reedccOmpSubmit(start, true, count > 0 ? list : NULL);
  __builtin_free(list);
  return 0;
}

REEDCC_KMPC(void, omp_taskwait_deps_51, void* where, int id, int count,
            const struct reedccOmpDependence* given, int unusedCount, void* unused, int noWait) {
  void** list = reedccOmpListDependences(count, given);
  if (count > 0) reedcc_GOMP_taskwait_depend(list);
  __builtin_free(list);
}

// Between these two, clang's code runs the task's first part itself.
REEDCC_KMPC(void, omp_task_begin_if0, void* where, int id, void* start) {
  reedccOmpTaskOf(start)->started = true;
  reedccOmpTaskOf(start)->unfinished = false;
}
REEDCC_KMPC(void, omp_task_complete_if0, void* where, int id, void* start) {
  reedccOmpFinishTask(&start);
}

REEDCC_KMPC(int, omp_taskwait, void* where, int id) {
  reedcc_GOMP_taskwait();
  return 0;
}
REEDCC_KMPC(int, omp_taskyield, void* where, int id, int unused) { return 0; }
REEDCC_KMPC(void, taskgroup, void* where, int id) { reedcc_GOMP_taskgroup_start(); }
REEDCC_KMPC(void, end_taskgroup, void* where, int id) { reedcc_GOMP_taskgroup_end(); }

// `pattern` is never run: each task is a copy of it with other bounds.
__attribute__((no_sanitize("function"))) REEDCC_KMPC(void, taskloop, void* where, int id,
                                                     void* pattern, int deferred,
                                                     reedccOmpIndex* first, reedccOmpIndex* last,
                                                     long long step, int noGroup, int clause,
                                                     reedccOmpIndex value,
                                                     void (*copyPrivates)(void*, void*, int)) {
  enum { grainSize = 1, taskCount = 2 };
  const struct reedccOmpTask* model = reedccOmpTaskOf(pattern);
  const reedccOmpIndex total = *last + 1;
  reedccOmpIndex tasks = clause == taskCount   ? value
                         : clause == grainSize ? total / value
                                               : reedcc_omp_get_num_threads();
  tasks = tasks == 0 ? 1 : tasks;
  tasks = tasks < total ? tasks : total;
  for (reedccOmpIndex at = 0, done = 0; at < tasks; ++at) {
    *first = done;
    done += total / tasks + (at < total % tasks);
    *last = done - 1;
    struct reedccOmpTaskStart* copy = (struct reedccOmpTaskStart*)reedccOmp_omp_task_alloc(
        where, id, model->flags, model->size, model->sharedSize, NULL);
    __builtin_memcpy(copy, pattern, model->size + model->sharedSize);
    copy->shared = (char*)copy + model->size;
    if (copyPrivates) copyPrivates(copy, pattern, at + 1 == tasks);
    reedccOmpSubmit(copy, deferred, NULL);
  }
  reedccOmpFreeTask(pattern);
}
