// Sums the times that CUPTI measures for each kernel. The program runs as it would alone.
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "recorder/Recorder.h"

namespace reedcc::recorder {
namespace {

class Timer final : public Recorder {
 public:
  Timer(const std::string& folder, const record::Settings& settings) : Recorder(folder, settings) {
    instance_ = this;
    callCupti("cuptiActivityRegisterCallbacks", &giveBuffer, &takeBuffer);
    if (settings_.firstLaunch == 1) callCupti("cuptiActivityEnable", kernelActivityKind);
    std::atexit([] { instance_->logTimes(); });
  }

  void onCall(const DriverCall& call) override {
    const auto launch = asLaunch(call);
    if (!launch || launch->isCaptured()) return;
    thread_local uint64_t number = 0;
    if (!call.hasReturned) {
      number = ++launches_;
      if (number == 1) isRecorded_ = log_.claim();
      if (number % launchesPerReport == 0) log_.reportProgress(number);
      if (number > 1 && number == settings_.firstLaunch)
        tryCupti("cuptiActivityEnable", kernelActivityKind);
    } else if (number == settings_.lastLaunch && isRecorded_) {
      logTimes();
      endProgram();
    }
  }

  void onContextEnding(Handle) override { tryCupti("cuptiActivityFlushAll", 0U); }

 private:
  static constexpr uint64_t launchesPerReport = 256;

  static void giveBuffer(uint8_t** buffer, size_t* size, size_t* mostRecords) {
    *size = 1 << 20;
    *buffer = static_cast<uint8_t*>(std::malloc(*size));
    *mostRecords = 0;
  }

  static void takeBuffer(Handle, uint32_t, uint8_t* buffer, size_t, size_t used) {
    const KernelActivity* activity = nullptr;
    while (tryCupti("cuptiActivityGetNextRecord", buffer, used, &activity) == 0)
      if (activity->kind == kernelActivityKind) instance_->add(*activity);
    std::free(buffer);
  }

  void add(const KernelActivity& kernel) {
    // A kernel that has not ended, or for which CUPTI had no room, has no time.
    if (kernel.start == 0 || kernel.end < kernel.start || !kernel.symbol) return;
    const std::lock_guard lock(mutex_);
    Sum& sum = sums_[kernel.symbol];
    ++sum.timing.launches;
    sum.timing.nanoseconds += kernel.end - kernel.start;
    sum.timing.registers = kernel.registers;
    sum.firstStart = std::min(sum.firstStart, kernel.start);
  }

  // In the order of their first launches, by which the instances for lambdas are paired.
  void logTimes() {
    // A forked child runs this handler too.
    if (!isRecorded_ || getpid() != process_) return;
    if (launches_ == settings_.lastLaunch) tryDriver("cuCtxSynchronize");
    constexpr uint32_t forced = 1;
    tryCupti("cuptiActivityFlushAll", forced);
    const std::lock_guard lock(mutex_);
    std::multimap<uint64_t, std::string> order;
    for (const auto& [symbol, sum] : sums_) order.emplace(sum.firstStart, symbol);
    for (const auto& [start, symbol] : order) {
      record::Timing timing = sums_[symbol].timing;
      if (const auto kernels = cubins_.find(symbol); !kernels.empty()) {
        const FunctionResources& resources = kernels.front().resources;
        timing = {timing.launches,      timing.nanoseconds,   resources.registers,
                  /*resourcesKnown=*/1, resources.stackBytes, resources.spills};
      }
      log_.add(timing, symbol);
    }
    try {
      log_.flush();
    } catch (const Error&) {
      log_.abandon();
    }
  }

  struct Sum {
    record::Timing timing = {};
    uint64_t firstStart = UINT64_MAX;
  };

  static inline Timer* instance_ = nullptr;
  const pid_t process_ = getpid();
  std::atomic<uint64_t> launches_ = 0;
  std::atomic<bool> isRecorded_ = false;
  std::mutex mutex_;
  std::map<std::string, Sum> sums_;
};

}  // namespace

Recorder& startTiming(const std::string& folder, const record::Settings& settings) {
  return *new Timer(folder, settings);
}

}  // namespace reedcc::recorder
