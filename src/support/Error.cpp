#include "support/Error.h"

namespace reedcc {

std::string describe(const Error& error) {
  std::string text = "reedcc: error: " + error.cause + "\n";
  if (!error.fix.empty()) text += "reedcc: fix: " + error.fix + "\n";
  return text;
}

}  // namespace reedcc
