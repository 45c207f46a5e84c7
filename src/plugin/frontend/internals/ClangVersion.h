// Every file in this folder leans on something that clang doesn't promise, and includes this one.
#pragma once

#include <clang/Basic/Version.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/ErrorHandling.h>

static_assert(CLANG_VERSION_MAJOR == 22,
              "written for clang 22: go through frontend/internals/README.md, then raise this");

namespace reedcc::internals {

/// Stops the compile, also in a release build, unless clang is as this folder takes it to be.
inline void require(bool holds, const llvm::Twine& assumption) {
  if (holds) return;
  llvm::reportFatalUsageError("reedcc's plugin takes it that " + assumption +
                              ", which is not so in " + clang::getClangFullVersion() +
                              "; use clang " CLANG_VERSION_STRING ", or report this");
}

}  // namespace reedcc::internals
