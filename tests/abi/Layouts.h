// The layouts of a header's types, as each compiler's generated code has them.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc::suite {

// For each type, its numbers and those of its members, as `evidence` explains them.
using Layouts = std::map<std::string, std::string>;

struct Sides {
  Layouts host;
  Layouts device;
};

struct Measurement {
  Sides reedcc;
  // What `reedcc abi check` and the check in every build believe of those two passes.
  Sides described;
  // nvcc's. For a Windows target, clang's layout for MSVC on both sides. Else empty.
  Sides reference;
};

// `sabotage` holds flags for reedcc alone.
Measurement measure(const std::string& header, const Words& sabotage = {});

// In rising order of concern.
enum class Outcome {
  Agrees,
  NvccContradictsItself,
  DiffersFromReference,
  Unmeasured,
  Misdescribed,
  PassesDisagree
};

Outcome judge(const Measurement& measurement, const std::string& type);
// The type's facts on every side.
std::string evidence(const Measurement& measurement, const std::string& type);

// A side's facts are kept apart only where nvcc's two differ.
Layouts toRecording(const Sides& sides);
Sides fromRecording(const Layouts& recording);

}  // namespace reedcc::suite
