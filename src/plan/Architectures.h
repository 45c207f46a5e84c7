#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

// One device pass, and what is made of its PTX. Architectures are written as in "90" and "90a".
struct DeviceTarget {
  std::string virtualName;
  Words realNames;
  bool embedsPtx = false;
};

// Turns -arch, -code and -gencode into passes, in ascending order. Never empty.
std::vector<DeviceTarget> resolveTargets(const Request& request, const Toolchain& tools,
                                         Words& notes);
// What clang compiles for in place of a family or a GPU that it does not know: the nearest older
// one. The PTX is then relabelled.
std::string clangArchitecture(const std::string& architecture);
// 90 for "90a".
int numberOf(const std::string& architecture);
// The toolkit's architectures that have no a or f.
Words plainArchitectures(const Toolkit& toolkit);

}  // namespace reedcc
