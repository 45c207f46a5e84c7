#include "cache/Turn.h"

#include <chrono>
#include <map>
#include <mutex>

#include "cache/Cache.h"
#include "cache/Store.h"

namespace reedcc {
namespace {

// clang is silent while it writes a layer, which takes the longer the more it has read.
bool isGettingOn(const std::string& progressFile) {
  using Clock = std::chrono::steady_clock;
  struct Watch {
    std::string state;
    Clock::time_point started = Clock::now(), lastChange = started;
  };
  static std::map<std::string, Watch> watches;
  static std::mutex mutex;
  const std::lock_guard guard(mutex);
  Watch& watch = watches[progressFile];
  if (const std::string state = os::fingerprint(progressFile); state != watch.state) {
    watch.state = state;
    watch.lastChange = Clock::now();
  }
  return Clock::now() - watch.lastChange <
         std::chrono::seconds(4) + (watch.lastChange - watch.started) / 4;
}

}  // namespace

// Those who give up on one holder take turns again at the next lock.
Turn::Turn(const std::string& key) {
  for (int round = 0; !lock_ || lock_->busy(); ++round) {
    if (lock_ && isGettingOn(progressFile_)) throw LayerInProgress{};
    progressFile_ = store::pathOf(key, std::to_string(round) + ".progress");
    lock_.emplace(store::pathOf(key, std::to_string(round) + ".lock"), /*wait=*/false);
  }
}

Turn::~Turn() { store::remove(progressFile_); }

}  // namespace reedcc
