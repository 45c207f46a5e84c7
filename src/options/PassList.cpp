#include "options/PassList.h"

#include <algorithm>

#include "plugin/Interface.h"
#include "support/Error.h"

namespace reedcc {
namespace {

struct RegisteredPass {
  std::string_view name, kind, summary;
};

constexpr RegisteredPass registeredPasses[] = {
#define PASS(name, function, kind, side, places, summary) {name, #kind, summary},
#include "plugin/PassRegistry.def"
};

std::string padded(std::string_view word, size_t width) {
  return std::string(word) + std::string(width - std::min(width, word.size()) + 2, ' ');
}

}  // namespace

std::string describePasses() {
  size_t nameWidth = 0, kindWidth = 0;
  for (const RegisteredPass& pass : registeredPasses) {
    nameWidth = std::max(nameWidth, pass.name.size());
    kindWidth = std::max(kindWidth, pass.kind.size());
  }
  std::string text;
  for (const RegisteredPass& pass : registeredPasses)
    text += padded(pass.name, nameWidth) + lowercase(padded(pass.kind, kindWidth)) +
            std::string(pass.summary) + "\n";
  return text;
}

void disablePass(Request& request, const std::string& name) {
  const auto* pass = std::ranges::find(registeredPasses, name, &RegisteredPass::name);
  if (pass == std::end(registeredPasses) && name != plugin::allTuningPasses)
    throw Error{.cause = "--disable-pass names " + name + ", which is no pass",
                .fix =
                    "name one that `reedcc --list-passes` prints, or `tuning` for all "
                    "optimisations"};
  if (pass != std::end(registeredPasses) && pass->kind != "Tuning")
    throw Error{.cause = name + " is no optimisation: programs would give wrong results without it",
                .fix = "name a pass that `reedcc --list-passes` marks as tuning"};
  request.disabledPasses.push_back(name);
}

}  // namespace reedcc
