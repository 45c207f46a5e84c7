#include "compare/MemoryComparison.h"

#include <algorithm>

namespace reedcc::compare {
namespace {

// Past the end there are zeros.
uint64_t bitsAt(std::string_view bytes, size_t offset, size_t size) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data() + offset, std::min(size, bytes.size() - offset));
  return bits;
}

uint64_t partOf(uint64_t word, unsigned offset, unsigned size) {
  return size == 8 ? word : word >> 8 * offset & ((1ULL << 8 * size) - 1);
}

uint64_t fillWord(const Replay& replay) { return replay.run().fill * 0x1'0000'0001ULL; }

// `word` as the first run would have it: with that run's fill where both were never written, and
// with its address where both point to one place.
uint64_t inTermsOf(const Replay& first, uint64_t firstWord, const Replay& other, uint64_t word) {
  if (word == firstWord) return word;
  if (first.mayBeAddress(firstWord))
    if (const auto place = first.resolve(firstWord); place && place == other.resolve(word))
      return firstWord;
  for (unsigned byte = 0; byte < 8; ++byte) {
    const uint64_t mask = 0xffULL << 8 * byte;
    if (((firstWord ^ fillWord(first)) & mask) == 0 && ((word ^ fillWord(other)) & mask) == 0)
      word = (word & ~mask) | (firstWord & mask);
  }
  return word;
}

// Such as that of a virtual table, which each build has in a place of its own.
bool isForeignAddress(const Replay& replay, uint64_t word) {
  return replay.mayBeAddress(word) && !replay.resolve(word);
}

const ElementType* hintedType(const TypeHints& hints, const Place& place) {
  const auto above = hints.upper_bound(place);
  if (above == hints.begin() || std::prev(above)->first.region != place.region) return nullptr;
  return std::prev(above)->second;
}

// What was never written says nothing of the type.
const ElementType& guessWrittenType(std::string bytes, uint32_t fill) {
  for (size_t offset = 0; offset + sizeof fill <= bytes.size(); offset += sizeof fill)
    if (valueAt<uint32_t>(bytes, offset) == fill) std::memset(&bytes[offset], 0, sizeof fill);
  return guessType(bytes);
}

// Which runs have the first one's value.
struct Votes {
  bool referenceVaries = false, someCandidateAgrees = false, someCandidateDiffers = false;

  void add(Side side, bool isSame) {
    if (side == Reference)
      referenceVaries |= !isSame;
    else
      (isSame ? someCandidateAgrees : someCandidateDiffers) = true;
  }
  bool allAgree() const { return !referenceVaries && !someCandidateDiffers; }
  bool isSteady() const { return !referenceVaries && !someCandidateAgrees; }
  void noteVariation(Findings& findings) const {
    findings.referenceVaries |= referenceVaries;
    findings.candidateVaries |= someCandidateAgrees && someCandidateDiffers;
  }
};

}  // namespace

bool MemoryComparison::isPaired(const RegionKey& region) const {
  return std::ranges::all_of(replays_, [&](const Replay& replay) { return replay.find(region); });
}

Likeness MemoryComparison::judgeDigests(const Chunk& chunk, Findings& findings) const {
  Votes votes;
  bool onlyFillsDiffer = true, holdsAddresses = false;
  for (size_t run = 0; run < replays_.size(); ++run) {
    const bool isSame = chunk.digests[run].digest == chunk.digests[0].digest;
    votes.add(replays_[run].run().side, isSame);
    onlyFillsDiffer &= isSame || replays_[run].run().fill != replays_[0].run().fill;
    holdsAddresses |= chunk.digests[run].holdsAddresses != 0;
  }
  if (votes.allAgree()) return Likeness::Same;
  // A word that is written in part has bytes of the fill, which only its contents show.
  if (onlyFillsDiffer) return Likeness::Unknown;
  if (votes.isSteady())
    return holdsAddresses || tolerance_.isSet() ? Likeness::Unknown : Likeness::Differs;
  votes.noteVariation(findings);
  return Likeness::Varies;
}

Likeness MemoryComparison::judgeContents(const Chunk& chunk, const Words& contents,
                                         const TypeHints& hints, Findings& findings) const {
  const Replay& first = replays_.front();
  const size_t candidate =
      std::ranges::find(replays_, Candidate,
                        [](const Replay& replay) { return replay.run().side; }) -
      replays_.begin();
  const ElementType* guess = nullptr;
  Likeness likeness = Likeness::Same;
  std::vector<uint64_t> words(contents.size());
  Place place = {chunk.region};
  for (size_t offset = 0; offset < contents[0].size(); offset += sizeof(uint64_t)) {
    for (size_t run = 0; run < words.size(); ++run) {
      words[run] = bitsAt(contents[run], offset, sizeof(uint64_t));
      words[run] = inTermsOf(first, words[0], replays_[run], words[run]);
    }
    if (std::ranges::count(words, words[0]) == std::ssize(words)) continue;
    if (isForeignAddress(first, words[0]) &&
        isForeignAddress(replays_[candidate], words[candidate])) {
      likeness = Likeness::Varies;
      findings.referenceVaries = true;
      continue;
    }

    const uint64_t wordOffset = chunk.index * record::chunkBytes + offset;
    place.offset = wordOffset + sizeof(uint64_t) - 1;
    const ElementType* const hint = hintedType(hints, place);
    if (!hint && !guess) guess = &guessWrittenType(contents[0], first.run().fill);
    const ElementType& type = hint ? *hint : *guess;
    for (unsigned byte = 0; byte < sizeof(uint64_t); byte += type.bytes) {
      const auto valuesOf = [&](size_t run) {
        return ValuePair{&type, partOf(words[0], byte, type.bytes),
                         partOf(words[run], byte, type.bytes)};
      };
      const auto isUnwritten = [&](size_t run) {
        return first.run().fill != 0 && partOf(words[run] ^ fillWord(first), byte, type.bytes) == 0;
      };
      Votes votes;
      bool isAccepted = true;
      for (size_t run = 0; run < words.size(); ++run) {
        const ValuePair values = valuesOf(run);
        const bool isSame = values.reference == values.candidate;
        votes.add(replays_[run].run().side, isSame);
        isAccepted &=
            isSame || (tolerance_.accepts(values) && !isUnwritten(0) && !isUnwritten(run));
      }
      if (votes.allAgree()) continue;
      votes.noteVariation(findings);
      const ValuePair values = valuesOf(candidate);
      findings.mostUlps = std::max(findings.mostUlps, values.ulps().value_or(0));
      findings.mostRelativeError =
          std::max(findings.mostRelativeError, values.relativeError().value_or(0));
      likeness = std::max(likeness, isAccepted         ? Likeness::WithinTolerance
                                    : votes.isSteady() ? Likeness::Differs
                                                       : Likeness::Varies);
      if (isAccepted || !votes.isSteady()) continue;
      ++findings.differingElements;
      // The allocation that came first, since regions are ordered by size.
      const Replay::Region& region = *first.find(chunk.region);
      if (findings.first && findings.first->region.number <= region.description.number) continue;
      findings.first = {
          region.description,
          region.symbol,
          {chunk.region, wordOffset + byte},
          values,
          !hint,
          {type.bytes >= 4 && isUnwritten(0), type.bytes >= 4 && isUnwritten(candidate)}};
    }
  }
  return likeness;
}

void MemoryComparison::want(const Chunk& chunk) {
  const uint64_t cost = record::storageCost(std::min(record::chunkBytes, chunk.region.size));
  if (cost > wantedBytes_) return;
  const size_t before = wanted_.size();
  for (const record::ChunkDigest& digest : chunk.digests) wanted_.insert(digest.digest);
  if (wanted_.size() != before) wantedBytes_ -= cost;
}

Likeness MemoryComparison::judge(const RegionKey& region, uint32_t index, const TypeHints& hints,
                                 bool inDetail, Findings& findings) {
  Chunk chunk = {region, index};
  for (const Replay& replay : replays_) chunk.digests.push_back(replay.find(region)->chunks[index]);
  Findings byDigests;
  const Likeness likeness = judgeDigests(chunk, byDigests);
  if (likeness == Likeness::Same || (likeness == Likeness::Differs && !inDetail)) return likeness;

  Words contents;
  for (size_t run = 0; run < replays_.size() && contents.size() == run; ++run)
    if (auto bytes = contents_.read(replays_[run].run().fill, chunk.digests[run].digest))
      if (run == 0 || bytes->size() == contents[0].size()) contents.push_back(std::move(*bytes));
  if (contents.size() == replays_.size()) return judgeContents(chunk, contents, hints, findings);

  // Another run would not have the same bytes where they vary.
  if (likeness != Likeness::Varies) want(chunk);
  findings.lacksContents = true;
  findings.referenceVaries |= byDigests.referenceVaries;
  findings.candidateVaries |= byDigests.candidateVaries;
  return likeness;
}

Findings MemoryComparison::update(const ChangedChunks& changed, const TypeHints& hints) {
  Findings findings;
  for (const auto& [region, chunks] : changed) {
    if (!isPaired(region)) {
      unlike_.erase(region);
      findings.isUnpaired |= !chunks.empty();
      continue;
    }
    for (const uint32_t index : chunks) {
      const Likeness likeness = judge(region, index, hints, /*inDetail=*/false, findings);
      set(region, index, likeness);
      findings.likeness = std::max(findings.likeness, likeness);
    }
  }
  return findings;
}

Findings MemoryComparison::examine(const ChangedChunks& changed, const TypeHints& hints) {
  Findings findings;
  for (const auto& [region, chunks] : changed)
    if (isPaired(region))
      for (const uint32_t index : chunks)
        findings.likeness =
            std::max(findings.likeness, judge(region, index, hints, true, findings));
  return findings;
}

void MemoryComparison::markAsVarying(const ChangedChunks& changed) {
  for (const auto& [region, chunks] : changed)
    for (const uint32_t index : chunks)
      if (unlike_.contains(region) && unlike_.at(region).chunks.contains(index))
        set(region, index, Likeness::Varies);
}

void MemoryComparison::set(const RegionKey& region, uint32_t index, Likeness likeness) {
  if (likeness == Likeness::Same && !unlike_.contains(region)) return;
  auto& [chunks, counts] = unlike_[region];
  if (const auto old = chunks.extract(index); old && --counts[old.mapped()] == 0)
    counts.erase(old.mapped());
  if (likeness != Likeness::Same) ++counts[chunks[index] = likeness];
  if (chunks.empty()) unlike_.erase(region);
}

Likeness MemoryComparison::likenessOf(const RegionKey& region) const {
  if (!isPaired(region)) return Likeness::Unknown;
  const auto unlike = unlike_.find(region);
  return unlike == unlike_.end() ? Likeness::Same : unlike->second.counts.rbegin()->first;
}

Likeness MemoryComparison::likenessOfAll() const {
  Likeness likeness = Likeness::Same;
  for (const auto& [region, unlike] : unlike_) likeness = std::max(likeness, likenessOf(region));
  return likeness;
}

Likeness MemoryComparison::likenessOfVariables() const {
  Likeness likeness = Likeness::Same;
  for (const auto& [region, unlike] : unlike_)
    if (!region.variable.empty()) likeness = std::max(likeness, likenessOf(region));
  return likeness;
}

}  // namespace reedcc::compare
