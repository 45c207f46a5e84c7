// Seeded random class types, their source, and their simpler relatives.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace reedcc::suite {

struct RandomType;

struct RandomField {
  std::string scalar = "char";
  std::vector<RandomType> nested;  // If it has an element, that is the field's type.
  int length = 0;                  // Of an array.
  int width = -1;                  // Of a bit-field.
  bool named = true;
  int alignment = 0;
  bool packed = false;
  bool overlaps = false;  // [[no_unique_address]]
};

struct RandomType {
  bool isUnion = false;
  bool isVirtualBase = false;
  bool hasConstructor = false;
  bool hasVirtualFunction = false;
  bool isPrivate = false;
  bool packed = false;
  int pragmaPack = 0;
  int alignment = 0;
  std::vector<RandomType> bases;
  std::vector<RandomField> fields;
};

// The same on every system.
RandomType randomType(uint64_t seed);

// What the sources below need before them.
extern const char* const randomTypePreamble;
// Defines the type and its parts in a namespace.
std::string sourceOf(const RandomType& type, const std::string& scope);

// Whether the type or any part of it passes the test.
bool anyPart(const RandomType& type, const std::function<bool(const RandomType&)>& test);

// `failing` gets many candidates at a time, since starting a compiler costs more than a type does.
using BatchTest = std::function<std::vector<bool>(const std::vector<RandomType>&)>;
// For each type, a relative that still fails, and from which no single thing can be taken away.
std::vector<RandomType> shrink(std::vector<RandomType> types, const BatchTest& failing);

}  // namespace reedcc::suite
