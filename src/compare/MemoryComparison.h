// How the memory of several runs compares, as they are replayed in step.
#pragma once

#include "compare/Elements.h"
#include "compare/Replay.h"
#include "compare/StoredContents.h"

namespace reedcc::compare {

// Where several meet, the later one counts. `Differs` is steady: every run of the reference has one
// value, and no run of the candidate has it.
enum class Likeness { Same, WithinTolerance, Unknown, Differs, Varies };

// The type of the memory from a place on, as a kernel's argument gives it. Null where it gives
// none.
using TypeHints = std::map<Place, const ElementType*>;

struct ElementDifference {
  record::Region region;
  std::string variable;
  Place place;
  ValuePair values;
  bool typeIsGuessed = false;
  std::array<bool, 2> isUnwritten = {};
};

// What is found in some chunks.
struct Findings {
  Likeness likeness = Likeness::Same;
  bool referenceVaries = false, candidateVaries = false;
  bool isUnpaired = false;                 // A region is missing from some run.
  bool lacksContents = false;              // So that the counts below may be too low.
  std::optional<ElementDifference> first;  // Of the elements that differ steadily.
  uint64_t differingElements = 0;
  uint64_t mostUlps = 0;
  double mostRelativeError = 0;
};

class MemoryComparison {
 public:
  // The first replay is of the reference. Wishes for contents are cut off at `wantedBytes`.
  MemoryComparison(const std::vector<Replay>& replays, StoredContents& contents,
                   const Tolerance& tolerance, uint64_t wantedBytes)
      : replays_(replays), contents_(contents), tolerance_(tolerance), wantedBytes_(wantedBytes) {}

  // Judges the chunks anew, from their digests where those suffice.
  Findings update(const ChangedChunks& changed, const TypeHints& hints);
  // Looks at the elements of every chunk that differs.
  Findings examine(const ChangedChunks& changed, const TypeHints& hints);
  // For differences that follow from something that varies.
  void markAsVarying(const ChangedChunks& changed);

  Likeness likenessOf(const RegionKey& region) const;
  Likeness likenessOfAll() const;
  Likeness likenessOfVariables() const;
  // The digests of the chunks whose bytes were needed, and not stored.
  const std::set<uint64_t>& wanted() const { return wanted_; }

 private:
  struct Unlike {
    std::map<uint32_t, Likeness> chunks;
    std::map<Likeness, size_t> counts;
  };
  struct Chunk {
    const RegionKey& region;
    uint32_t index;
    std::vector<record::ChunkDigest> digests;  // For each replay.
  };

  bool isPaired(const RegionKey& region) const;
  Likeness judge(const RegionKey& region, uint32_t index, const TypeHints& hints, bool inDetail,
                 Findings& findings);
  Likeness judgeDigests(const Chunk& chunk, Findings& findings) const;
  Likeness judgeContents(const Chunk& chunk, const Words& contents, const TypeHints& hints,
                         Findings& findings) const;
  void want(const Chunk& chunk);
  void set(const RegionKey& region, uint32_t index, Likeness likeness);

  const std::vector<Replay>& replays_;
  StoredContents& contents_;
  Tolerance tolerance_;
  uint64_t wantedBytes_;
  std::set<uint64_t> wanted_;
  std::map<RegionKey, Unlike> unlike_;
};

}  // namespace reedcc::compare
