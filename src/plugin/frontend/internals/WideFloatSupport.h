// Clang refuses a long double of 16 bytes in device code unless the target has __float128. The
// answer is a protected member of the target.
#pragma once

#include <clang/Basic/TargetInfo.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

inline void claimWideFloatSupport(const clang::TargetInfo& target) {
  struct Access : clang::TargetInfo {
    static auto member() { return &Access::HasFloat128; }
  };
  const_cast<clang::TargetInfo&>(target).*Access::member() = true;
  require(target.hasFloat128Type(), "one flag says whether a target has __float128");
}

}  // namespace reedcc::internals
