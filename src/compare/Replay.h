// Goes through a recorded run launch by launch, and knows the digests of its memory at each point.
#pragma once

#include <map>
#include <set>

#include "compare/RecordedRun.h"

namespace reedcc::compare {

// Names a region alike in every run: an allocation by its size and its rank among those of that
// size, so that one more in one build shifts few others, and a variable by its name.
struct RegionKey {
  std::string variable;
  uint64_t size = 0;
  uint32_t rank = 0;
  auto operator<=>(const RegionKey&) const = default;
};

// What an address means, whatever its number is in one run.
struct Place {
  RegionKey region;
  uint64_t offset = 0;
  auto operator<=>(const Place&) const = default;
};

// The chunks that have changed in each region. One that was released is listed too.
using ChangedChunks = std::map<RegionKey, std::set<uint32_t>>;

class Replay {
 public:
  struct Region {
    record::Region description;
    std::string symbol;
    std::vector<record::ChunkDigest> chunks;
    size_t chunksWithAddresses = 0;
  };
  struct Kernel {
    record::Kernel description;
    std::string symbol, pairingKey;
    Words parameterTypes;
  };
  struct Launch {
    record::Launch description = {};
    std::vector<record::Parameter> parameters;
    std::string arguments;
    std::string error;
  };

  explicit Replay(const RecordedRun& run) : run_(&run), log_(run) {}

  // Each adds to `changed`, and is false if the log ends first. They throw Error for a damaged log.
  bool goToLaunch(ChangedChunks& changed) { return readUpTo(record::Kind::Launch, changed); }
  bool goPastLaunch(ChangedChunks& changed) { return readUpTo(record::Kind::Outcome, changed); }

  const RecordedRun& run() const { return *run_; }
  const Launch& launch() const { return launch_; }
  const Kernel& kernel() const { return kernels_.at(launch_.description.kernel); }
  const std::map<RegionKey, Region>& regions() const { return regions_; }
  const Region* find(const RegionKey& key) const;
  // The end of a region counts as in it.
  std::optional<Place> resolve(uint64_t address) const;
  bool mayBeAddress(uint64_t word) const { return windows_.hold(word); }

  // The worst so far.
  record::Gap::Effect gap() const { return gap_; }
  const std::string& gapCause() const { return gapCause_; }
  // Why the recorder stopped by itself, if it did.
  const std::string& stopCause() const { return stopCause_; }
  bool wasEndedAsRequested() const { return wasEndedAsRequested_; }

 private:
  bool readUpTo(record::Kind kind, ChangedChunks& changed);
  void addRegion(const record::Region& description, const std::string& symbol);
  void applyChanges(const Message& message, ChangedChunks& changed);
  void readLaunch(const Message& message);
  const RegionKey& keyAt(uint64_t address) const;

  const RecordedRun* run_;
  LogReader log_;
  std::vector<Kernel> kernels_;
  std::map<RegionKey, Region> regions_;
  std::map<uint64_t, RegionKey> keys_;  // By address.
  record::AddressWindows windows_;
  Launch launch_;
  record::Gap::Effect gap_ = record::Gap::None;
  std::string gapCause_, stopCause_;
  bool wasEndedAsRequested_ = false;
};

}  // namespace reedcc::compare
