#include "abi/Check.h"

#include <algorithm>
#include <functional>
#include <future>

#include "os/Environment.h"
#include "os/Files.h"

namespace reedcc::abi {
namespace {

std::string nameInBaseline(const std::string& file) {
  return fs::absolute(file)
      .lexically_normal()
      .lexically_proximate(fs::current_path())
      .generic_string();
}

Survey savedFor(const Source& source, const Baseline& baseline) {
  const auto saved = baseline.find(nameInBaseline(source.file));
  if (saved != baseline.end()) return saved->second;
  throw Error{.cause = "the baseline has no layouts for " + nameInBaseline(source.file),
              .fix = "run from the folder where it was saved, or save it again"};
}

bool isTriple(const std::string& word) {
  return split(word, '-').size() >= 3 && word.find_first_of("+/\\") == std::string::npos;
}

bool hasMismatch(const Outcome& outcome, std::string_view side) {
  return std::ranges::any_of(outcome.mismatches, [&](const Mismatch& mismatch) {
    return mismatch.comparison->right.side.starts_with(side);
  });
}

// reedcc's passes agree, and only one of nvcc's differs from them.
void noteNvccContradictions(Outcome& outcome) {
  if (hasMismatch(outcome, "device") || !outcome.unchecked.empty() ||
      hasMismatch(outcome, "nvcc host") == hasMismatch(outcome, "nvcc device")) {
    return;
  }
  for (Mismatch& mismatch : outcome.mismatches) {
    mismatch.nvccContradictsItself = mismatch.comparison->right.side.starts_with("nvcc ");
  }
}

}  // namespace

// One of reedcc's passes, and how to get the survey to compare it with.
struct Check::Pairing {
  const Survey* own;
  std::string side;
  std::function<Survey()> other;
};

std::vector<Check::Pairing> Check::pairingsFor(const Source& source, const Passes& passes) const {
  std::vector<Pairing> pairings;
  for (const Survey& device : passes.devices) {
    pairings.push_back({&passes.host, device.side, [&] { return device; }});
  }
  // nvcc builds only for the system that it runs on.
  std::string nvcc =
      options_.withNvcc && source.request.target.empty() ? findNvcc(source.tools.toolkit) : "";
  for (const std::string& name : options_.against) {
    const std::string program =
        name == "nvcc" ? findNvcc(source.tools.toolkit) : os::findProgram(name);
    if (!program.empty() && fs::path(program).stem() == "nvcc") {
      nvcc = program;
      continue;
    }
    pairings.push_back({&passes.host, name, [&, program] {
                          if (!program.empty())
                            return surveyHostCompiler(source, name, passes.host);
                          if (isTriple(name)) return surveyTarget(source, name);
                          throw Error{
                              .cause = name + " is neither an installed compiler nor a target",
                              .fix = "use, say, --against g++ or --against x86_64-pc-windows-msvc"};
                        }});
  }
  if (!nvcc.empty()) {
    pairings.push_back(
        {&passes.host, "nvcc host", [&, nvcc] { return surveyNvccHost(source, nvcc, passes); }});
    for (size_t index = 0; index < passes.devices.size(); ++index) {
      pairings.push_back(
          {&passes.devices[index], "nvcc " + passes.devices[index].side,
           [&, nvcc, index] { return surveyNvccDevice(source, nvcc, passes, index); }});
    }
  }
  if (options_.baseline) {
    pairings.push_back(
        {&passes.host, "baseline", [&] { return savedFor(source, *options_.baseline); }});
  }
  return pairings;
}

void Check::add(const Source& source) {
  try {
    if (!os::isFile(source.file)) {
      throw Error{.cause = source.file + " is not a file", .fix = "name a header or a .cu file"};
    }
    passes_.push_back(surveyPasses(source));
  } catch (const Error& error) {
    failures.push_back(error);
    return;
  }
  const Passes& passes = passes_.back();
  layouts[nameInBaseline(source.file)] = passes.host;
  if (sides.empty()) sides.push_back(passes.host.side);

  const std::vector<Pairing> pairings = pairingsFor(source, passes);
  std::vector<std::future<Survey>> others;
  for (const Pairing& pairing : pairings)
    others.push_back(std::async(std::launch::async, pairing.other));
  for (size_t index = 0; index < pairings.size(); ++index) {
    const Pairing& pairing = pairings[index];
    if (!contains(sides, pairing.side)) sides.push_back(pairing.side);
    try {
      takeIn(comparisons_.emplace_back(*pairing.own, surveys_.emplace_back(others[index].get())));
    } catch (const Error& error) {
      failures.push_back(error);
      for (const Subject& subject : pairing.own->subjects) {
        if (subject.type == none) continue;
        outcomeOf(subject).unchecked.push_back("it could not be compared with " + pairing.side);
      }
    }
  }
  for (Outcome& outcome : outcomes) noteNvccContradictions(outcome);
}

// A header that several files include has its types checked for each, and listed once.
Outcome& Check::outcomeOf(const Subject& subject) {
  const auto [entry, isNew] = indices_.try_emplace(
      join({subject.place.file, subject.title(), subject.signature}, "\n"), outcomes.size());
  return isNew ? outcomes.emplace_back(Outcome{&subject}) : outcomes[entry->second];
}

void Check::takeIn(const Comparison& comparison) {
  for (const Finding& finding : comparison.findings) {
    Outcome& outcome = outcomeOf(*finding.subject);
    if (finding.isMismatch()) {
      const bool known = std::ranges::any_of(outcome.mismatches, [&](const Mismatch& mismatch) {
        return mismatch.comparison->right.side == comparison.right.side;
      });
      if (!known) outcome.mismatches.push_back({&comparison, &finding});
    } else if (finding.verdict != Verdict::Agrees && !contains(outcome.unchecked, finding.reason)) {
      outcome.unchecked.push_back(finding.reason);
    }
    if (finding.verdict == Verdict::Unexamined) outcome.couldNotExamine = true;
  }
}

}  // namespace reedcc::abi
