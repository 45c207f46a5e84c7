#include "compare/Elements.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <map>

#include "support/Bytes.h"

namespace reedcc::compare {
namespace {

constexpr ElementType float16 = {"half", 2, 10}, bfloat16 = {"bfloat16", 2, 7},
                      float32 = {"float", 4, 23}, float64 = {"double", 8, 52},
                      int8 = {"int8", 1, 0, true}, uint8 = {"uint8", 1},
                      int16 = {"int16", 2, 0, true}, uint16 = {"uint16", 2},
                      int32 = {"int32", 4, 0, true}, uint32 = {"uint32", 4},
                      int64 = {"int64", 8, 0, true}, uint64 = {"uint64", 8};

// A float of any width, taken apart.
struct FloatBits {
  FloatBits(const ElementType& type, uint64_t bits)
      : mantissaBits(int(type.mantissaBits)),
        signBit(1ULL << (8 * type.bytes - 1)),
        magnitude(bits & (signBit - 1)),
        isNegative((bits & signBit) != 0) {}

  int exponent() const { return int(magnitude >> mantissaBits); }
  int largestExponent() const { return int((signBit - 1) >> mantissaBits); }
  uint64_t mantissa() const { return magnitude & ((1ULL << mantissaBits) - 1); }
  bool isFinite() const { return exponent() != largestExponent(); }
  bool isNan() const { return !isFinite() && mantissa() != 0; }
  bool isSubnormal() const { return exponent() == 0 && magnitude != 0; }

  double value() const {
    const uint64_t significand = mantissa() | (exponent() == 0 ? 0 : 1ULL << mantissaBits);
    const int scale = std::max(exponent(), 1) - largestExponent() / 2 - mantissaBits;
    const double size = isFinite() ? std::ldexp(double(significand), scale)
                        : isNan()  ? NAN
                                   : INFINITY;
    return isNegative ? -size : size;
  }

  int mantissaBits;
  uint64_t signBit, magnitude;
  bool isNegative;
};

// Most of a type's bit patterns are numbers that no program computes, such as 1e-35.
bool holdsPlausibleFloats(std::string_view bytes, const ElementType& type) {
  size_t nonzero = 0, plausible = 0;
  for (size_t offset = 0; offset + type.bytes <= bytes.size(); offset += type.bytes) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + offset, type.bytes);
    const FloatBits number(type, bits);
    if (number.magnitude == 0) continue;
    constexpr int widestScale = 64;
    ++nonzero;
    plausible += std::abs(number.exponent() - number.largestExponent() / 2) <= widestScale;
  }
  return nonzero != 0 && plausible * 10 >= nonzero * 9;
}

template <class Number>
std::optional<Number> positiveNumber(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number > 0 && std::isfinite(double(number)) ? std::optional(number) : std::nullopt;
}

}  // namespace

const ElementType* typePointedTo(const std::string& parameter) {
  // No row for char and unsigned char, which stand for memory of any type as often as not.
  static const std::map<std::string, const ElementType*> types = {{"__half", &float16},
                                                                  {"__nv_bfloat", &bfloat16},
                                                                  {"float", &float32},
                                                                  {"double", &float64},
                                                                  {"bool", &uint8},
                                                                  {"signed char", &int8},
                                                                  {"uchar", &uint8},
                                                                  {"short", &int16},
                                                                  {"unsigned short", &uint16},
                                                                  {"ushort", &uint16},
                                                                  {"int", &int32},
                                                                  {"unsigned int", &uint32},
                                                                  {"uint", &uint32},
                                                                  {"long", &int64},
                                                                  {"long long", &int64},
                                                                  {"longlong", &int64},
                                                                  {"unsigned long", &uint64},
                                                                  {"unsigned long long", &uint64},
                                                                  {"ulong", &uint64},
                                                                  {"ulonglong", &uint64}};
  if (!parameter.ends_with('*')) return nullptr;
  std::string name = replaceAll(replaceAll(parameter, " const", ""), " volatile", "");
  name.pop_back();
  // The digits of a vector type.
  name.erase(name.find_last_not_of("12346") + 1);
  const auto type = types.find(name);
  return type == types.end() ? nullptr : type->second;
}

const ElementType& guessType(std::string_view bytes) {
  // Floats come first. Taken for doubles, a fault in every other one would look small.
  if (holdsPlausibleFloats(bytes, float32)) return float32;
  return holdsPlausibleFloats(bytes, float64) ? float64 : uint32;
}

std::optional<uint64_t> ValuePair::ulps() const {
  if (!type->isFloat()) return std::nullopt;
  const FloatBits left(*type, reference), right(*type, candidate);
  if (!left.isFinite() || !right.isFinite()) return std::nullopt;
  if (left.isNegative != right.isNegative) return left.magnitude + right.magnitude;
  return std::max(left.magnitude, right.magnitude) - std::min(left.magnitude, right.magnitude);
}

std::optional<double> ValuePair::relativeError() const {
  if (!ulps()) return std::nullopt;
  const double left = FloatBits(*type, reference).value(),
               right = FloatBits(*type, candidate).value();
  const double scale = std::max(std::abs(left), std::abs(right));
  return left == right ? 0 : std::abs(left / scale - right / scale);
}

std::string printValue(const ElementType& type, uint64_t bits) {
  if (!type.isFloat()) {
    const int unused = 64 - 8 * int(type.bytes);
    return type.isSigned ? std::to_string(int64_t(bits << unused) >> unused) : std::to_string(bits);
  }
  // Enough digits to tell any two values apart.
  const int digits = int(std::ceil((type.mantissaBits + 1) * std::log10(2))) + 1;
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, FloatBits(type, bits).value());
  return text;
}

bool Tolerance::accepts(const ValuePair& values) const {
  if (!isSet() || !values.type->isFloat()) return false;
  const FloatBits left(*values.type, values.reference), right(*values.type, values.candidate);
  if (!left.isFinite() || !right.isFinite()) return left.isNan() && right.isNan();
  // That is how small integers read, which programs keep among floats.
  if (values.type->bytes > 2 && left.exponent() == 0 && right.exponent() == 0 &&
      (left.isSubnormal() || right.isSubnormal()))
    return false;
  return *values.ulps() <= ulps || *values.relativeError() <= relative ||
         std::abs(left.value() - right.value()) <= absolute;
}

Tolerance parseTolerance(const std::string& text) {
  Tolerance tolerance;
  for (const std::string& bound : split(lowercase(text), ',')) {
    const bool isUlps = bound.ends_with("ulp"), isAbsolute = bound.ends_with("abs");
    const std::string number = trim(bound.substr(0, bound.size() - (isUlps || isAbsolute ? 3 : 0)));
    const auto whole = positiveNumber<uint64_t>(number);
    const auto real = positiveNumber<double>(number);
    if (isUlps ? !whole : !real || (!isAbsolute && *real >= 1))
      throw Error{.cause = "--tolerance cannot take " + bound,
                  .fix = "give 4ulp, a relative error such as 1e-6, or 1e-9abs; commas join them"};
    if (isUlps)
      tolerance.ulps = *whole;
    else
      (isAbsolute ? tolerance.absolute : tolerance.relative) = *real;
  }
  return tolerance;
}

}  // namespace reedcc::compare
