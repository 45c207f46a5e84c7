// What becomes of the flags behind -Xcompiler. They were written for GCC, and clang compiles the
// host code of CUDA files whatever -ccbin names.
#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

struct HostFlags {
  Words hostPass;
  // nvcc preprocesses device code with the host compiler's flags, so those that decide what the
  // source says reach the device pass too. Those that decide how it is compiled do not.
  Words devicePass;
  Words hostCompiler;  // For C and C++ files.
  Words link;
  // The host pass includes this, if it is set, to run on GCC's OpenMP runtime.
  std::string openMpBridge;
  Words runtimeHeaders;  // Likewise, for GCC's other runtimes.
};

HostFlags sortHostFlags(const Request& request, const Toolchain& tools, Words& notes);
std::string openMpOverlay(const Toolchain& tools);
// Whether the user expects of clang what GCC does, as -ccbin names no clang.
bool standsInForGcc(const Request& request, const Toolchain& tools);

bool asksForLto(const std::string& flag);
// Whether the host object must be compiled with the real fatbin, since it can't be put in later.
bool needsFatbinFirst(const Words& hostFlags);

}  // namespace reedcc
