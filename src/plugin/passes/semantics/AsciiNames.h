#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace reedcc {

// A symbol's name as it will stand in the PTX.
std::string asciiName(llvm::StringRef name);

}  // namespace reedcc
