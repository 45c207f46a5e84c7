#pragma once

#include <set>

#include "cache/Explanation.h"
#include "cache/LayerKeys.h"

namespace reedcc {

// The layers of one pass over one source: the prelude at the bottom, then leading directives.
class LayerStack {
 public:
  LayerStack(const ClangPass& pass, const Reading& reading, Explanation& explanation);

  // The layer to compile with, made now if it is worth making. Null if there can be none.
  LayerPointer prepare();
  // For a source that could change what `top` has instantiated.
  LayerPointer withoutInstantiations(const Layer& top);
  // Whether the headers have turned out to need the reading as written. No layer is to be used
  // then.
  bool needsOtherReading() const { return needsOtherReading_; }
  bool madeAny() const { return madeAny_; }

  std::string describe(const Layer& layer) const;
  void explainUse(const Layer& top);

 private:
  // These give records of refusals too.
  LayerPointer find(size_t count, bool instantiated);
  LayerPointer obtain(size_t count, bool instantiated, const LayerPointer& below);

  bool fitsReading(const Layer& top);
  LayerPointer highestExisting();
  std::vector<size_t> endsAbove(const Layer& layer) const;
  size_t longestSharedStart(const std::vector<size_t>& ends) const;
  LayerPointer extend(size_t count, bool instantiated, const LayerPointer& below);
  void noteRefusal(const Layer& refusal);

  const ClangPass& pass_;
  const Reading& reading_;
  const std::vector<Directive>& directives_;
  Explanation& explanation_;
  const LayerKeys keys_;
  std::set<size_t> unfit_;                    // Numbers of directives.
  std::map<size_t, std::string> whyMissing_;  // By number of directives.
  bool madeAny_ = false, needsOtherReading_ = false;
};

}  // namespace reedcc
