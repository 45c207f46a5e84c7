// Each check holds with any conforming OpenMP; openmp_peer.cpp is compiled by g++.
#include <omp.h>

#include <cstdio>
#include <string>
#include <vector>

int peerThreadNumber();
void peerAddInCritical(long* unnamed, long* named);
int peerOwnerOfIteration(int iteration, int count, int threads);

static int failures;
#define CHECK(condition) \
  if (!(condition)) std::printf("line %d: %s\n", __LINE__, #condition), ++failures

#ifndef _OPENMP
#error both passes must see _OPENMP
#endif

#define PRAGMA(text) _Pragma(#text)
#define CHECK_LOOP(Index, ...)                                                               \
  for (int count : {0, 1, 3, 101}) {                                                         \
    std::vector<int> visits(count);                                                          \
    long sum = 0, last = -1;                                                                 \
    PRAGMA(omp parallel for num_threads(4) reduction(+ : sum) lastprivate(last) __VA_ARGS__) \
    for (Index at = 0; at < Index(count); ++at) ++visits[at], sum += at, last = at;          \
    CHECK(visits == std::vector<int>(count, 1) && sum == count * (count - 1) / 2);           \
    CHECK(count == 0 || last == count - 1);                                                  \
  }

static void checkLoops() {
  CHECK_LOOP(int, schedule(static));
  CHECK_LOOP(unsigned, schedule(static, 7));
  CHECK_LOOP(long, schedule(static, 1000));
  CHECK_LOOP(int, schedule(dynamic, 3));
  CHECK_LOOP(size_t, schedule(guided));
  CHECK_LOOP(unsigned, schedule(runtime));
  CHECK_LOOP(long, schedule(auto));

  int owners[10];
#pragma omp parallel for num_threads(4)
  for (int at = 0; at < 10; ++at) owners[at] = omp_get_thread_num();
  for (int at = 0; at < 10; ++at) CHECK(owners[at] == peerOwnerOfIteration(at, 10, 4));

  std::string order;
#pragma omp parallel num_threads(3)
  {
#pragma omp for ordered schedule(dynamic)
    for (char letter = 'a'; letter <= 'f'; ++letter) {
#pragma omp ordered
      order += letter;
    }
#pragma omp for ordered
    for (char letter = 'z'; letter > 'r'; letter -= 2) {
#pragma omp ordered
      order += letter;
    }
  }
  CHECK(order == "abcdefzxvt");

  int cells = 0, lastRow = 0;
#pragma omp parallel for schedule(dynamic) num_threads(2) lastprivate(lastRow)
  for (int row = 0; row < 9; ++row) {
    lastRow = row;
#pragma omp parallel for schedule(dynamic) num_threads(2)
    for (int column = 0; column < 4; ++column) {
#pragma omp atomic
      ++cells;
    }
  }
  CHECK(cells == 36 && lastRow == 8);
}

static void checkRegions(bool no) {
  int agree = 0, sections = 0, copies = 0, masters = 0;
  long unnamed = 0, named = 0;
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
#pragma omp parallel num_threads(4) reduction(+ : agree)
  {
    agree += omp_get_thread_num() == peerThreadNumber() && omp_get_num_threads() == 4;
    int value = 0;
#pragma omp single copyprivate(value)
    value = 5;
    omp_set_nest_lock(&lock);
    copies += value;
    omp_unset_nest_lock(&lock);
#pragma omp master
    ++masters;
#pragma omp sections reduction(+ : sections)
    {
      sections += 1;
#pragma omp section
      sections += 10;
    }
    // The peer sleeps between reading and writing, so an addition that is not kept out is lost.
    for (int round = 0; round < 5; ++round) {
      peerAddInCritical(&unnamed, &named);
#pragma omp critical
      ++unnamed;
#pragma omp critical(counter)
      ++named;
    }
  }
  CHECK(agree == 4 && copies == 20 && masters == 1 && sections == 11);
  CHECK(unnamed == 40 && named == 40);

  int team = 0, level = 0;
#pragma omp parallel if (no) num_threads(3)
  team = omp_get_num_threads(), level = omp_get_level();
  CHECK(team == 1 && level == 1);

  int a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, k = 1, l = 1, m = 1;
  int n = 1, o = 1, p = 1, q = 1, r = 2, total = 0;
#pragma omp parallel num_threads(2) reduction(+ : total)
  total += a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r;
  CHECK(total == 38);
}

static int fibonacci(int n) {
  if (n < 2) return n;
  int left, right;
#pragma omp task shared(left) untied
  left = fibonacci(n - 1);
#pragma omp task shared(right) untied if (n > 5)
  right = fibonacci(n - 2);
#pragma omp taskwait
  return left + right;
}

static void checkTasks() {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    CHECK(fibonacci(12) == 144);
    std::string chain, word = "long enough to lie on the heap";
    for (char letter = 'a'; letter <= 'h'; ++letter) {
#pragma omp task depend(inout : chain) shared(chain) firstprivate(word)
      chain += word.size() == 30 ? letter : '?';
    }
#pragma omp taskwait depend(in : chain)
    CHECK(chain == "abcdefgh");
    for (int count : {0, 2, 50}) {
      std::vector<int> visits(count);
      int last = -1;
#pragma omp taskloop grainsize(4) shared(visits) firstprivate(word) lastprivate(last)
      for (int at = 0; at < count; ++at) visits[at] += word.size(), last = at;
      CHECK(visits == std::vector<int>(count, 30) && (count == 0 || last == count - 1));
    }
  }
}

int main(int count, char**) {
  checkLoops();
  checkRegions(count > 5);
  checkTasks();
  return failures;
}
