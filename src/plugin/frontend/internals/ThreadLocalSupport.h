// Makes `__has_feature(cxx_thread_local)` true in the device compilation too, whose host code may
// use thread_local. The answer is a protected member of the target.
#pragma once

#include <clang/Basic/TargetInfo.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

inline void claimThreadLocalSupport(const clang::TargetInfo& target) {
  struct Access : clang::TargetInfo {
    static auto member() { return &Access::TLSSupported; }
  };
  const_cast<clang::TargetInfo&>(target).*Access::member() = true;
  require(target.isTLSSupported(), "one flag says whether a target has thread-local storage");
}

}  // namespace reedcc::internals
