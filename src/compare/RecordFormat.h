// What the recorder, inside a program, writes down for `reedcc compare`. The files last only as
// long as the command, and both sides come from one build.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace reedcc::record {

// The recorder reads its settings from this file, as JSON, and writes the others beside it.
inline constexpr char settingsVariable[] = "REEDCC_RECORDER_SETTINGS";
inline constexpr char logFile[] = "log";
inline constexpr char contentsFile[] = "contents";  // A StoredChunk, then its bytes, and so on.
inline constexpr char wantedFile[] = "wanted";      // Digests whose contents must be stored.
inline constexpr char progressFile[] = "progress";  // The number of launches so far, in 8 bytes.
inline constexpr char failureFile[] = "failure";    // Why the recorder could not start.
inline constexpr char otherProcessFile[] = "other-process";

// Memory is compared in chunks, each by a digest of its bytes.
inline constexpr uint64_t chunkBytes = 128 << 10;
constexpr uint64_t chunksIn(uint64_t bytes) { return (bytes + chunkBytes - 1) / chunkBytes; }
// What storing a chunk is charged. The minimum bounds the size of the index.
constexpr uint64_t storageCost(uint64_t bytes) { return std::max<uint64_t>(bytes, 4096); }

// New allocations are filled with one of these words. They differ in every byte, are rare in real
// data, and vanish in a sum of floats. A digest takes the run's own fill for the first.
inline constexpr std::array<uint32_t, 2> fills = {0x0b5e'ed17, 0x0ca7'9b63};

// Where a 64-bit word is taken for an address: among the allocations of the low part of the address
// space, where pools lie, and around those of the high part, where the driver's own memory lies
// too.
struct AddressWindows {
  uint64_t lowStart = UINT64_MAX, lowEnd = 0, highStart = UINT64_MAX, highEnd = 0;

  void include(uint64_t address, uint64_t size) {
    constexpr uint64_t high = 1ULL << 40, margin = 1ULL << 36;
    if (address < high) {
      lowStart = std::min(lowStart, address);
      lowEnd = std::max(lowEnd, address + size + 1);
    } else {
      highStart = std::min(highStart, address - margin);
      highEnd = std::max(highEnd, address + size + margin);
    }
  }
  bool hold(uint64_t word) const {
    return (word >= lowStart && word < lowEnd) || (word >= highStart && word < highEnd);
  }
};

// The log is a series of messages: a header, the struct of the kind's name, and a tail of bytes.
// Each launch is: what changed before it, Launch, what it changed, Outcome.
enum class Kind : uint32_t { Kernel, Region, Release, Changes, Gap, Launch, Outcome, Timing, End };

struct Header {
  Kind kind;
  uint32_t size;
};

// Tail: the symbol, which is empty for a graph. Kernels are numbered in the order of these
// messages.
struct Kernel {
  static constexpr Kind kind = Kind::Kernel;
  uint32_t variablesKnown, usesHeap;
};

enum class Memory : uint32_t { Device, Managed, Pooled, Pinned, Variable };

// Tail: a variable's symbol.
struct Region {
  static constexpr Kind kind = Kind::Region;
  uint64_t address, size;
  uint64_t number;  // Of an allocation, among all, from 1.
  uint32_t rank;    // Among the allocations of its size.
  Memory memory;
};

struct Release {
  static constexpr Kind kind = Kind::Release;
  uint64_t address;
};

struct ChunkDigest {
  uint64_t digest;
  uint32_t chunk, holdsAddresses;
};

// Tail: a ChunkDigest for each chunk that has changed.
struct Changes {
  static constexpr Kind kind = Kind::Changes;
  uint64_t address;
};

// From here on, kernels may use memory in a way that the recorder does not see. Tail: a
// description.
struct Gap {
  static constexpr Kind kind = Kind::Gap;
  // Each includes those before it.
  enum Effect : uint32_t { None, ReadsAnyRegion, UnseenInput, UnseenOutput } effect;
};

struct Parameter {
  uint32_t offset, size;
};

// Tail: a Parameter for each, then the bytes of the arguments.
struct Launch {
  static constexpr Kind kind = Kind::Launch;
  uint32_t kernel;
  uint32_t thread;                // Of the host, numbered by their first launches.
  std::array<uint32_t, 7> shape;  // The grid, the block, and the bytes of dynamic shared memory.
  uint32_t parameterCount, argumentsKnown;
  enum Watch : uint32_t { Watched, NotSelected, DuringCapture, OtherContext } watch;
};

// Tail: the name of the error, if the launch or its kernel failed.
struct Outcome {
  static constexpr Kind kind = Kind::Outcome;
};

// The sum over a kernel's launches. Tail: its symbol.
struct Timing {
  static constexpr Kind kind = Kind::Timing;
  uint64_t launches, nanoseconds;
  uint32_t registers, resourcesKnown, stackBytes, spills;
};

// The recorder stops before the program does. Tail: a description.
struct End {
  static constexpr Kind kind = Kind::End;
  uint32_t asRequested;
};

struct StoredChunk {
  uint64_t digest, size;
};

}  // namespace reedcc::record
