// Hands the counters of clang's --coverage to libgcov, which is what g++ links. The functions here
// are those that the instrumented code calls in LLVM's own runtime. Each file has its own copy.
#pragma once
#pragma clang system_header

extern "C" {
void __gcov_init(void* info);
void __gcov_exit();
void __gcov_dump();
void __gcov_reset();
void __gcov_merge_add(long long* counters, unsigned count);
}

namespace __reedcc_gcov {

// libgcov's gcov_fn_info, with only the arc counters.
struct Function {
  const void* owner;
  unsigned identifier, lineChecksum, graphChecksum;
  struct {
    unsigned count;
    long long* values;
  } arcs;
};

// libgcov's gcov_info. GCC 14 and 15 each added a kind of counter.
struct Info {
  unsigned version;
  Info* next;
  unsigned stamp;
#if __REEDCC_GCOV_MAJOR >= 12
  unsigned checksum;
#endif
  const char* fileName;
  void (*merge[8 + (__REEDCC_GCOV_MAJOR >= 14) + (__REEDCC_GCOV_MAJOR >= 15)])(long long*,
                                                                               unsigned);
  unsigned functionCount;
  Function** functions;
};

static Info info;

#define __REEDCC_PLAIN __attribute__((used, nodebug, no_profile_instrument_function)) static

__REEDCC_PLAIN void start(void (*describe)(), void (*)()) __asm__("llvm_gcov_init");
__REEDCC_PLAIN void nameFile(const char*, unsigned, unsigned) __asm__("llvm_gcda_start_file");
__REEDCC_PLAIN void addFunction(unsigned, unsigned, unsigned) __asm__("llvm_gcda_emit_function");
__REEDCC_PLAIN void addArcs(unsigned, long long*) __asm__("llvm_gcda_emit_arcs");
__REEDCC_PLAIN void summarize() __asm__("llvm_gcda_summary_info");
__REEDCC_PLAIN void endFile() __asm__("llvm_gcda_end_file");
// Before and after an exec.
__REEDCC_PLAIN void dump() __asm__("llvm_writeout_files");
__REEDCC_PLAIN void reset() __asm__("llvm_reset_counters");

// LLVM's runtime would call `describe` at exit, to write the file. Called now, it tells where the
// counters are.
void start(void (*describe)(), void (*)()) { describe(); }

void nameFile(const char* name, unsigned version, unsigned stamp) {
  info.fileName = name;
  info.version = version;
  info.stamp = stamp;
#if __REEDCC_GCOV_MAJOR >= 12
  info.checksum = stamp;
#endif
  info.merge[0] = __gcov_merge_add;
}

void addFunction(unsigned identifier, unsigned lineChecksum, unsigned graphChecksum) {
  const unsigned count = info.functionCount++;
  if ((count & (count - 1)) == 0)
    info.functions = static_cast<Function**>(
        __builtin_realloc(info.functions, (2 * count + 1) * sizeof(Function*)));
  Function* function = static_cast<Function*>(__builtin_calloc(1, sizeof(Function)));
  function->owner = &info;
  function->identifier = identifier;
  function->lineChecksum = lineChecksum;
  function->graphChecksum = graphChecksum;
  info.functions[count] = function;
}

void addArcs(unsigned count, long long* values) {
  info.functions[info.functionCount - 1]->arcs.count = count;
  info.functions[info.functionCount - 1]->arcs.values = values;
}

void summarize() {}
void endFile() { __gcov_init(&info); }
void dump() { __gcov_dump(); }
void reset() { __gcov_reset(); }

__attribute__((destructor(100))) __REEDCC_PLAIN void finish() { __gcov_exit(); }

#undef __REEDCC_PLAIN

}  // namespace __reedcc_gcov
