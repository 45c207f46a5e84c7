#pragma once

#include "cache/Layer.h"
#include "cache/Prefix.h"

namespace reedcc {

// The numbers of leading directives, ascending, after which another layer on top of `layer` would
// pay for itself. It is a guess, which only speed depends on.
std::vector<size_t> worthwhileEnds(const std::vector<Directive>& directives, const Layer& layer,
                                   const std::string& source, const Words& includeFolders);

}  // namespace reedcc
