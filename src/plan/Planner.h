#pragma once

#include "model/Plan.h"
#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

struct Workspace {
  std::string current;        // The working folder.
  std::string scratch;        // Private, and removed at the end.
  std::string intermediates;  // The scratch folder again, unless --keep names another.
  std::map<std::string, std::string> sourceDigests;  // By input; only for relocatable code.
};

// Pure: it reads no file, variable or process. Throws Error for a request that can't be met.
Plan planBuild(const Request& request, const Toolchain& tools, const Workspace& workspace);

}  // namespace reedcc
