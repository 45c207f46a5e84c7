#include "KnownDifferences.h"

#include <algorithm>
#include <utility>

#include "Settings.h"

namespace reedcc::suite {
namespace {

struct Rule {
  const char* construct;
  // Takes the construct out of one part of a type, and says whether it was there.
  bool (*remove)(RandomType& part);
};

template <class Item, class Change>
bool changeEach(std::vector<Item>& items, Change change) {
  bool changed = false;
  for (Item& item : items) changed |= change(item);
  return changed;
}

bool isBitField(const RandomField& field) { return field.width >= 0; }

bool hasAlignedPart(const RandomType& type) {
  return anyPart(type, [](const RandomType& part) {
    return part.alignment || std::ranges::any_of(part.fields, [](const RandomField& field) {
             return field.alignment || std::isdigit(field.scalar.back());
           });
  });
}

const std::vector<Rule> nvccRules = {
    {"an array of non-POD classes in a packed struct",
     [](RandomType& part) {
       return part.packed && changeEach(part.fields, [](RandomField& field) {
                return field.length && !field.nested.empty() && !std::exchange(field.packed, true);
              });
     }},
};

const std::vector<Rule> microsoftRules = {
    {"pointers to members",
     [](RandomType& part) {
       return changeEach(part.fields, [](RandomField& field) {
         return field.scalar.ends_with("Pointer") && !(field.scalar = "void*").empty();
       });
     }},
    {"virtual functions",
     [](RandomType& part) { return std::exchange(part.hasVirtualFunction, false); }},
    {"base classes",
     [](RandomType& part) {
       for (const RandomType& base : part.bases) part.fields.push_back({.nested = {base}});
       return !std::exchange(part.bases, {}).empty();
     }},
    {"[[no_unique_address]]",
     [](RandomType& part) {
       return changeEach(part.fields,
                         [](RandomField& field) { return std::exchange(field.overlaps, false); });
     }},
    {"the packed attribute",
     [](RandomType& part) {
       const bool onField = changeEach(
           part.fields, [](RandomField& field) { return std::exchange(field.packed, false); });
       return std::exchange(part.packed, false) || onField;
     }},
    {"#pragma pack around aligned members or bit-fields",
     [](RandomType& part) {
       return (hasAlignedPart(part) || std::ranges::any_of(part.fields, isBitField)) &&
              std::exchange(part.pragmaPack, 0);
     }},
    {"bit-fields in unions",
     [](RandomType& part) { return part.isUnion && std::erase_if(part.fields, isBitField); }},
    {"bit-fields of width 0",
     [](RandomType& part) {
       return std::erase_if(part.fields,
                            [](const RandomField& field) { return field.width == 0; }) > 0;
     }},
};

bool removeEverywhere(const Rule& rule, RandomType& type) {
  const auto within = [&](RandomType& part) { return removeEverywhere(rule, part); };
  const bool inBases = changeEach(type.bases, within);
  const bool inFields =
      changeEach(type.fields, [&](RandomField& field) { return changeEach(field.nested, within); });
  return rule.remove(type) || inBases || inFields;
}

}  // namespace

KnownDifference knownDifference(const std::string& type) {
  if (settings().target.empty()) {
    if (type != "PackedArrayOfNonPod") return {};
    return {Outcome::DiffersFromReference, "nvcc leaves the array aligned, and a build warns"};
  }
  static const std::map<std::string, Words> microsoft = {
      {"MSVC reuses no padding of a base",
       {"AfterInitializedBase", "AfterPrivateBase", "InTailPadding", "TwoBases", "Left",
        "Diamond"}},
      {"MSVC places empty bases otherwise",
       {"EmptyBaseAndMember", "TwoEmptyBases", "HoldsStdOptional", "HoldsStdVariant"}},
      {"MSVC's pointers to members are smaller",
       {"DataPointer", "HoldsDataPointer", "MethodPointer", "HoldsMethodPointer"}},
      {"MSVC's long double is a double", {"HoldsLongDouble"}},
      {"MSVC makes every plain enum an int", {"Huge", "HoldsHugeEnum", "Tight", "HoldsPackedEnum"}},
      {"MSVC ignores [[no_unique_address]]",
       {"OverlapsEmpty", "OverlapsTailPadding", "OverlapsTwoAlike"}},
      {"MSVC packs bit-fields, and not aligned types", {"PackedAroundAligned", "PackedBits"}}};
  for (const auto& [reason, types] : microsoft) {
    if (contains(types, type)) return {Outcome::DiffersFromReference, reason};
  }
  return {};
}

std::string removeKnownDifferences(RandomType& type) {
  std::string first;
  for (const Rule& rule : settings().target.empty() ? nvccRules : microsoftRules) {
    if (removeEverywhere(rule, type) && first.empty())
      first = std::string("differ in ") + rule.construct;
  }
  return first;
}

}  // namespace reedcc::suite
