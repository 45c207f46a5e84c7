// The includes of the standard library and the toolkit that a source starts with. Sources list them
// in any order, so they share layers only if all read them in one.
#pragma once

#include "cache/Prefix.h"

namespace reedcc {

struct LibraryIncludes {
  Words names;
  size_t toolkitCount = 0;  // These come first.
};

// Sorts them within `directives`. The toolkit's keep their order among themselves, since nothing
// promises that it does not matter.
LibraryIncludes sortLibraryIncludes(std::vector<Directive>& directives);

}  // namespace reedcc
