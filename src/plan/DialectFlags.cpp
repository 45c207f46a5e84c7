#include "plan/DialectFlags.h"

namespace reedcc {

std::vector<std::string> dialectFlags() {
  return {
      // Errors in clang that nvcc lets pass, with a warning or without a word.
      "-Wno-error=c++11-narrowing",
      "-Wno-error=register",
      "-Wno-error=reserved-user-defined-literal",
      "-Wno-missing-template-arg-list-after-template-kw",
  };
}

}  // namespace reedcc
