#include "plan/DialectFlags.h"

namespace reedcc {

std::vector<std::string> dialectFlags() {
  return {
      // Errors in clang that nvcc lets pass, with a warning or without a word.
      "-Wno-error=c++11-narrowing",
      "-Wno-error=register",
      "-Wno-error=reserved-user-defined-literal",
      "-Wno-error=return-mismatch",
      "-Wno-missing-template-arg-list-after-template-kw",
      "-Wno-deprecated-literal-operator",
      // Warnings that nvcc doesn't give, and that would stop a build with -Werror.
      "-Wno-cuda-compat",
      "-Wno-implicit-const-int-float-conversion",
      "-Wno-literal-conversion",
      "-Wno-parentheses",
      "-Wno-pass-failed",
      "-Wno-switch",
      "-Wno-tautological-pointer-compare",
      "-Wno-vla-cxx-extension",
      // The plugin gives a __shared__ object this storage class for a while.
      "-Wno-private-extern",
  };
}

}  // namespace reedcc
