#pragma once

#include <span>

#include "model/Request.h"

namespace reedcc {

enum class Takes {
  Nothing,
  Word,
  Number,
  List,  // Values between commas, each applied in turn.
  Flags  // As List, and each value is then split as a shell would.
};

enum class Support { Implemented, Ignored, Refused };

struct Option {
  std::string_view name;
  std::string_view shortName;
  Takes takes;
  // The values allowed, as in "true|false", or else what to call the value, as in "<file>".
  std::string_view values;
  Support support;
  // What it does, why it is ignored, or what to do instead.
  std::string_view help;
  void (*apply)(Request&, const std::string& value) = nullptr;
};

std::span<const Option> optionTable();
const Option* findOption(std::string_view spelling);

}  // namespace reedcc
