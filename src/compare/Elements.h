// The values in device memory: their types, and how far apart two of them are.
#pragma once

#include <cstdint>

#include "support/Text.h"

namespace reedcc::compare {

struct ElementType {
  std::string_view name;
  unsigned bytes;
  unsigned mantissaBits = 0;  // None for an integer.
  bool isSigned = false;

  bool isFloat() const { return mantissaBits != 0; }
};

// For a demangled parameter such as "float4 const*". Null unless it points to numbers of one type.
const ElementType* typePointedTo(const std::string& parameter);
// Floats or doubles if nearly all the values make sense as such, and else 32-bit words.
const ElementType& guessType(std::string_view bytes);

// Two values of one type, as their bits.
struct ValuePair {
  const ElementType* type;
  uint64_t reference, candidate;

  // Empty for integers, and where either is a NaN or an infinity.
  std::optional<uint64_t> ulps() const;
  std::optional<double> relativeError() const;
};

std::string printValue(const ElementType& type, uint64_t bits);

// The error that is accepted in a float. Meeting any one of the bounds is enough.
struct Tolerance {
  uint64_t ulps = 0;
  double relative = 0, absolute = 0;

  bool isSet() const { return ulps != 0 || relative != 0 || absolute != 0; }
  bool accepts(const ValuePair& values) const;
};

// From a list such as "4ulp,1e-6,1e-9abs". Throws Error.
Tolerance parseTolerance(const std::string& text);

}  // namespace reedcc::compare
