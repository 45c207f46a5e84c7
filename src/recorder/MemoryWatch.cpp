#include "recorder/MemoryWatch.h"

namespace reedcc::recorder {
namespace {

Digester::Chunk chunkOf(const record::Region& region, uint64_t index) {
  const uint64_t offset = index * record::chunkBytes;
  return {region.address + offset, std::min(record::chunkBytes, region.size - offset)};
}

}  // namespace

void MemoryWatch::add(const record::Region& description, const std::string& symbol) {
  if (description.size == 0) return;
  regions_.try_emplace(description.address, Region{description, symbol});
  chunksListed_ = false;
}

void MemoryWatch::addAllocation(Address address, uint64_t size, record::Memory memory) {
  release(address);
  add({address, size, ++allocations_, allocationsBySize_[size]++, memory}, {});
}

void MemoryWatch::addVariable(Address address, uint64_t size, const std::string& symbol) {
  if (!regions_.contains(address)) add({address, size, 0, 0, record::Memory::Variable}, symbol);
}

void MemoryWatch::fill(Address address, uint64_t size) const {
  const uint64_t words = size / 4;
  if (words != 0) callDriver("cuMemsetD32_v2", address, fill_, words);
  if (size % 4 != 0) callDriver("cuMemsetD8_v2", address + 4 * words, uint8_t{0}, size % 4);
  callDriver("cuCtxSynchronize");
}

void MemoryWatch::release(Address address) {
  const auto region = regions_.find(address);
  if (region == regions_.end()) return;
  if (!region->second.digests.empty()) log_.add(record::Release{address});
  regions_.erase(region);
  chunksListed_ = false;
}

void MemoryWatch::releaseVariables() {
  for (auto next = regions_.begin(); next != regions_.end();)
    if (const auto& [address, region] = *next++; !region.symbol.empty()) release(address);
}

void MemoryWatch::releaseAll() {
  while (!regions_.empty()) release(regions_.begin()->first);
  digester_ = {};
}

void MemoryWatch::listChunks() {
  std::vector<Digester::Chunk> chunks;
  for (const auto& [address, region] : regions_) {
    windows_.include(address, region.description.size);
    for (uint64_t index = 0; index < record::chunksIn(region.description.size); ++index)
      chunks.push_back(chunkOf(region.description, index));
  }
  digester_.setChunks(chunks);
  chunksListed_ = true;
}

void MemoryWatch::logChanges(bool byKernel) {
  if (!chunksListed_) listChunks();
  const std::vector<Digester::Result> results = digester_.digest(fill_, windows_);
  const Digester::Result* next = results.data();
  for (auto& [address, region] : regions_) {
    logChanges(region, next, byKernel);
    next += region.digests.size();
  }
}

void MemoryWatch::logChanges(Region& region, const Digester::Result* results, bool byKernel) {
  const bool isNew = region.digests.empty();
  if (isNew) {
    log_.add(region.description, region.symbol);
    region.digests.resize(record::chunksIn(region.description.size));
  }
  std::string changes, bytes;
  for (uint32_t index = 0; index < region.digests.size(); ++index) {
    const auto [digest, holdsAddresses] = results[index];
    if (!isNew && digest == region.digests[index]) continue;
    region.digests[index] = digest;
    changes += bytesOf(record::ChunkDigest{digest, index, uint32_t(holdsAddresses)});
    // What the host writes seldom differs, unless it holds addresses or ends amid a word of fill.
    const auto [address, size] = chunkOf(region.description, index);
    const bool isLast = index + 1 == region.digests.size();
    if (!log_.admits({digest, size}, byKernel || holdsAddresses != 0 || isLast)) continue;
    bytes.resize(size);
    callDriver("cuMemcpy", reinterpret_cast<Address>(bytes.data()), address, size);
    log_.store({digest, size}, bytes);
  }
  if (!changes.empty()) log_.add(record::Changes{region.description.address}, changes);
}

}  // namespace reedcc::recorder
