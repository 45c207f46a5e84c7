#include <omp.h>
#include <unistd.h>

int peerThreadNumber() { return omp_get_thread_num(); }

static void addSlowly(long* counter) {
  const long before = *counter;
  usleep(300);
  *counter = before + 1;
}

void peerAddInCritical(long* unnamed, long* named) {
#pragma omp critical
  addSlowly(unnamed);
#pragma omp critical(counter)
  addSlowly(named);
}

int peerOwnerOfIteration(int iteration, int count, int threads) {
  int owner = -1;
#pragma omp parallel for num_threads(threads)
  for (int at = 0; at < count; ++at)
    if (at == iteration) owner = omp_get_thread_num();
  return owner;
}
