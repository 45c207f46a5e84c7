#include "compare/Pairing.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/KernelNames.h"
#include "compare/Verdict.h"

namespace reedcc::compare {

std::vector<KernelPair> pairKernels(const std::array<Words, 2>& symbols, bool isInLaunchOrder) {
  std::vector<KernelPair> pairs(symbols[Reference].size());
  for (size_t index = 0; index < pairs.size(); ++index) pairs[index][Reference] = index;
  std::array<std::set<size_t>, 2> paired;

  // Namesakes stand in the order of the link, and so are paired in turn if each side has as many.
  const auto pairBy = [&](std::string (*keyOf)(const std::string&), bool allowsNamesakes) {
    std::map<std::string, std::array<std::vector<size_t>, 2>> groups;
    for (const Side side : {Reference, Candidate})
      for (size_t index = 0; index < symbols[side].size(); ++index)
        if (!paired[side].contains(index))
          groups[keyOf(symbols[side][index])][side].push_back(index);
    for (const auto& [key, group] : groups) {
      const auto& [references, candidates] = group;
      if (references.size() != candidates.size()) continue;
      if (references.size() > 1 && !allowsNamesakes) continue;
      for (size_t turn = 0; turn < references.size(); ++turn) {
        pairs[references[turn]][Candidate] = candidates[turn];
        paired[Reference].insert(references[turn]);
        paired[Candidate].insert(candidates[turn]);
      }
    }
  };
  pairBy(demangled, true);
  pairBy(pairingKey, isInLaunchOrder);

  for (size_t index = 0; index < symbols[Candidate].size(); ++index)
    if (!paired[Candidate].contains(index)) pairs.push_back({std::nullopt, index});
  return pairs;
}

}  // namespace reedcc::compare
