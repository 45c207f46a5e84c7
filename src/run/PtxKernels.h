// Reads and changes the directives of the kernels in a PTX file that reedcc has made.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace reedcc {

struct PtxKernel {
  // From its name to the start of its body, which is where its directives stand.
  std::string_view header;
  // Whether it has a .maxnreg that the tuning chose.
  bool hasGrant = false;
  // Whether its body names an array whose size the launch gives.
  bool hasDynamicShared = false;

  // By its launch bounds, if it has any.
  std::optional<unsigned> largestBlock() const;
  bool hasUsersCap() const;
  // Whether its launch bounds ask for a number of blocks on each multiprocessor.
  bool asksForBlocks() const;
};

std::map<std::string, PtxKernel> readKernels(std::string_view ptx);

// By kernel. One without a count loses its cap.
using RegisterCaps = std::map<std::string, std::optional<unsigned>>;

std::string withRegisterCaps(const std::string& ptx, const RegisterCaps& caps);

}  // namespace reedcc
