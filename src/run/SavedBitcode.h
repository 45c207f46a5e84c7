// What an object compiled with -dlto holds beside its machine code, in the section .cudalto.
#pragma once

#include "support/Text.h"

namespace reedcc {

struct SavedBitcode {
  std::string architecture;  // A virtual one, as in "90a".
  Words llvmOptions;
  Words ptxasFlags;
  std::string bitcode;

  bool operator==(const SavedBitcode&) const = default;
};

std::string formatSavedBitcode(const std::vector<SavedBitcode>& modules);
// None if the bytes are damaged, or are another release's. Its machine code serves then.
std::vector<SavedBitcode> parseSavedBitcode(std::string_view bytes);

}  // namespace reedcc
