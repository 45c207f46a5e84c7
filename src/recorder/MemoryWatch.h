// The memory that the kernels of one context can reach, and what has changed in it.
#pragma once

#include <map>

#include "recorder/Digester.h"
#include "recorder/Log.h"

namespace reedcc::recorder {

class MemoryWatch {
 public:
  MemoryWatch(Log& log, uint32_t fill) : log_(log), fill_(fill) {}

  void addAllocation(Address address, uint64_t size, record::Memory memory);
  void addVariable(Address address, uint64_t size, const std::string& symbol);
  // Gives new memory this run's fill. The device must be idle. Throws Error.
  void fill(Address address, uint64_t size) const;
  void release(Address address);
  void releaseVariables();
  // For the end of the context, which takes everything with it.
  void releaseAll();

  // Logs the chunks that have changed since the last call. The device must be idle. Throws Error.
  void logChanges(bool byKernel);

 private:
  struct Region {
    record::Region description;
    std::string symbol;
    std::vector<uint64_t> digests;  // None before the region is in the log.
  };

  void add(const record::Region& description, const std::string& symbol);
  void listChunks();
  void logChanges(Region& region, const Digester::Result* results, bool byKernel);

  Log& log_;
  uint32_t fill_;
  std::map<Address, Region> regions_;
  std::map<uint64_t, uint32_t> allocationsBySize_;
  uint64_t allocations_ = 0;
  record::AddressWindows windows_;
  Digester digester_;
  bool chunksListed_ = false;
};

}  // namespace reedcc::recorder
