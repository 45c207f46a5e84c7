// `reedcc abi check`: compares every side that was asked for, and gives each subject one verdict.
#pragma once

#include <deque>

#include "abi/Baseline.h"
#include "abi/Sides.h"
#include "layout/Compare.h"
#include "support/Error.h"

namespace reedcc::abi {

struct CheckOptions {
  Words against;
  bool withNvcc = true;
  std::optional<Baseline> baseline;
};

struct Mismatch {
  const Comparison* comparison;
  const Finding* finding;
  bool nvccContradictsItself = false;
};

struct Outcome {
  const Subject* subject;
  std::vector<Mismatch> mismatches;
  Words unchecked;  // Why it is not known to agree.
  // False where there is merely nothing to compare, as for a template that nothing uses.
  bool couldNotExamine = false;
};

class Check {
 public:
  explicit Check(CheckOptions options) : options_(std::move(options)) {}

  // What goes wrong is noted in `failures`, and the rest is still checked.
  void add(const Source& source);

  std::vector<Outcome> outcomes;
  std::vector<Error> failures;
  Words sides;
  Baseline layouts;

 private:
  struct Pairing;
  std::vector<Pairing> pairingsFor(const Source& source, const Passes& passes) const;
  Outcome& outcomeOf(const Subject& subject);
  void takeIn(const Comparison& comparison);

  CheckOptions options_;
  std::deque<Passes> passes_;
  std::deque<Survey> surveys_;
  std::deque<Comparison> comparisons_;
  std::map<std::string, size_t> indices_;
};

}  // namespace reedcc::abi
