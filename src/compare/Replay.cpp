#include "compare/Replay.h"

#include "compare/KernelNames.h"

namespace reedcc::compare {
namespace {

Error damagedLog() {
  return {.cause = "the record of a run is damaged",
          .fix = "look for stray writes in the program's host code, as with -fsanitize=address"};
}

}  // namespace

const Replay::Region* Replay::find(const RegionKey& key) const {
  const auto region = regions_.find(key);
  return region == regions_.end() ? nullptr : &region->second;
}

std::optional<Place> Replay::resolve(uint64_t address) const {
  const auto above = keys_.upper_bound(address);
  if (above == keys_.begin()) return std::nullopt;
  const auto& [start, key] = *std::prev(above);
  if (address - start > key.size) return std::nullopt;
  return Place{key, address - start};
}

const RegionKey& Replay::keyAt(uint64_t address) const {
  const auto key = keys_.find(address);
  if (key == keys_.end()) throw damagedLog();
  return key->second;
}

void Replay::addRegion(const record::Region& description, const std::string& symbol) {
  constexpr uint64_t largest = 1ULL << 41;
  if (description.size > largest || keys_.contains(description.address)) throw damagedLog();
  RegionKey key = {symbol.empty() ? "" : shortName(symbol), description.size, description.rank};
  // Several files may each have a static variable of one name.
  while (regions_.contains(key)) ++key.rank;
  regions_[key] = {description, symbol,
                   std::vector<record::ChunkDigest>(record::chunksIn(description.size))};
  keys_[description.address] = key;
  windows_.include(description.address, description.size);
}

void Replay::applyChanges(const Message& message, ChangedChunks& changed) {
  const RegionKey& key = keyAt(message.as<record::Changes>().address);
  Region& region = regions_.at(key);
  std::set<uint32_t>& chunks = changed[key];
  const std::string digests = message.tail<record::Changes>();
  for (size_t offset = 0; offset < digests.size(); offset += sizeof(record::ChunkDigest)) {
    const auto next = valueAt<record::ChunkDigest>(digests, offset);
    if (next.chunk >= region.chunks.size()) throw damagedLog();
    region.chunksWithAddresses += next.holdsAddresses;
    region.chunksWithAddresses -= region.chunks[next.chunk].holdsAddresses;
    region.chunks[next.chunk] = next;
    chunks.insert(chunks.end(), next.chunk);
  }
}

void Replay::readLaunch(const Message& message) {
  launch_ = {.description = message.as<record::Launch>()};
  if (launch_.description.kernel >= kernels_.size()) throw damagedLog();
  const std::string tail = message.tail<record::Launch>();
  size_t offset = 0;
  for (uint32_t index = 0; index < launch_.description.parameterCount; ++index) {
    launch_.parameters.push_back(valueAt<record::Parameter>(tail, offset));
    offset += sizeof(record::Parameter);
  }
  launch_.arguments = tail.substr(offset);
}

bool Replay::readUpTo(record::Kind kind, ChangedChunks& changed) {
  using record::Kind;
  while (const std::optional<Message> message = log_.next()) {
    switch (message->kind) {
      case Kind::Kernel: {
        const std::string symbol = message->tail<record::Kernel>();
        kernels_.push_back(
            {message->as<record::Kernel>(), symbol, pairingKey(symbol), parameterTypes(symbol)});
        break;
      }
      case Kind::Region:
        addRegion(message->as<record::Region>(), message->tail<record::Region>());
        break;
      case Kind::Release: {
        const uint64_t address = message->as<record::Release>().address;
        changed.try_emplace(keyAt(address));
        regions_.erase(keyAt(address));
        keys_.erase(address);
        break;
      }
      case Kind::Changes:
        applyChanges(*message, changed);
        break;
      case Kind::Gap:
        if (const auto effect = message->as<record::Gap>().effect; effect > gap_) {
          gap_ = effect;
          gapCause_ = message->tail<record::Gap>();
        }
        break;
      case Kind::Launch:
        readLaunch(*message);
        break;
      case Kind::Outcome:
        launch_.error = message->tail<record::Outcome>();
        break;
      case Kind::End:
        wasEndedAsRequested_ = message->as<record::End>().asRequested != 0;
        stopCause_ = message->tail<record::End>();
        break;
      default:
        throw damagedLog();
    }
    if (message->kind == kind) return true;
  }
  return false;
}

}  // namespace reedcc::compare
