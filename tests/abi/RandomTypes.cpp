#include "RandomTypes.h"

#include <algorithm>
#include <random>

namespace reedcc::suite {

const char* const randomTypePreamble = R"(
enum Plain { plain };
enum class Byte : unsigned char {};
struct Owner {};
typedef int Owner::* DataPointer;
typedef void (Owner::*MethodPointer)();
)";

namespace {

struct Integer {
  const char* name;
  int width;  // On every target.
};

constexpr Integer integers[] = {
    {"char", 8}, {"unsigned char", 8},      {"bool", 1},  {"short", 16},     {"unsigned short", 16},
    {"int", 32}, {"unsigned", 32},          {"long", 32}, {"long long", 64}, {"wchar_t", 16},
    {"Byte", 8}, {"unsigned long long", 64}};
constexpr const char* others[] = {"float",    "double",      "void*",        "Plain",  "char3",
                                  "short2",   "float2",      "float3",       "float4", "double2",
                                  "__int128", "DataPointer", "MethodPointer"};

// The standard's distributions differ between libraries, so only the engine is used.
class Generator {
 public:
  explicit Generator(uint64_t seed) : engine_(seed) {}

  RandomType type(int depth, bool mayBeUnion) {
    RandomType made;
    made.isUnion = mayBeUnion && percent(8);
    made.hasConstructor = percent(20);
    made.isPrivate = percent(8);
    made.packed = percent(8);
    if (percent(10)) made.pragmaPack = 1 << below(4);
    if (percent(8)) made.alignment = 2 << below(6);
    if (!made.isUnion) {
      made.hasVirtualFunction = percent(5);
      while (depth < 2 && made.bases.size() < 3 && percent(depth ? 10 : 25)) {
        made.bases.push_back(type(depth + 1, false));
        made.bases.back().isVirtualBase = percent(12);
      }
    }
    const int bitFieldShare = percent(30) ? 70 : 5;
    for (int count = depth ? below(4) : 1 + below(6); count > 0; --count) {
      made.fields.push_back(percent(bitFieldShare) ? bitField() : field(depth));
    }
    return made;
  }

 private:
  int below(int limit) { return static_cast<int>(engine_() % limit); }
  bool percent(int share) { return below(100) < share; }

  RandomField bitField() {
    const Integer& integer = integers[below(std::size(integers))];
    RandomField made{.scalar = integer.name};
    made.width = percent(6) ? 0 : 1 + below(integer.width);
    made.named = made.width && percent(92);
    made.packed = made.named && percent(3);
    return made;
  }

  RandomField field(int depth) {
    RandomField made;
    if (depth < 2 && percent(10)) {
      made.nested.push_back(type(depth + 1, true));
      made.overlaps = percent(25);
    } else {
      made.scalar = percent(60) ? integers[below(std::size(integers))].name
                                : others[below(std::size(others))];
    }
    if (!made.overlaps && percent(15)) made.length = 1 + below(5);
    if (percent(5)) made.alignment = 2 << below(5);
    made.packed = percent(3);
    return made;
  }

  std::mt19937_64 engine_;
};

std::string attributes(bool packed, int alignment) {
  return std::string(packed ? " __attribute__((packed))" : "") +
         (alignment ? " __attribute__((aligned(" + std::to_string(alignment) + ")))" : "");
}

class Printer {
 public:
  std::string text;

  // Returns the type's name.
  std::string define(const RandomType& type) {
    std::string bases;
    for (const RandomType& base : type.bases) {
      bases += bases.empty() ? " : " : ", ";
      bases += (base.isVirtualBase ? "virtual " : "") + define(base);
    }
    std::string fields = type.isPrivate ? " private:\n" : "";
    for (const RandomField& field : type.fields) fields += "  " + declare(field) + ";\n";
    const std::string name = "T" + std::to_string(types_++);
    if (type.pragmaPack) text += "#pragma pack(push, " + std::to_string(type.pragmaPack) + ")\n";
    text += (type.isUnion ? "union" : "struct") + attributes(type.packed, type.alignment) + " " +
            name + bases + " {\n";
    if (type.hasConstructor) text += "  " + name + "(int);\n";
    if (type.hasVirtualFunction) text += "  virtual void " + name + "Function();\n";
    text += fields + "};\n";
    if (type.pragmaPack) text += "#pragma pack(pop)\n";
    return name;
  }

 private:
  std::string declare(const RandomField& field) {
    std::string line = field.overlaps ? "[[no_unique_address]] " : "";
    line += field.nested.empty() ? field.scalar : define(field.nested.front());
    if (field.named) line += " m" + std::to_string(fields_++);
    if (field.length) line += "[" + std::to_string(field.length) + "]";
    if (field.width >= 0) line += " : " + std::to_string(field.width);
    return line + attributes(field.packed, field.alignment);
  }

  int types_ = 0;
  int fields_ = 0;
};

// Each differs from the type in one step. The boldest steps come first.
std::vector<RandomType> simplerThan(const RandomType& type) {
  std::vector<RandomType> simpler = type.bases;
  for (const RandomField& field : type.fields) {
    if (!field.nested.empty()) simpler.push_back(field.nested.front());
  }
  for (RandomType& part : simpler) part.isVirtualBase = type.isVirtualBase;
  const auto copy = [&]() -> RandomType& { return simpler.emplace_back(type); };
  for (size_t index = 0; index < type.bases.size(); ++index) {
    auto& bases = copy().bases;
    bases.erase(bases.begin() + index);
  }
  for (size_t index = 0; index < type.fields.size(); ++index) {
    auto& fields = copy().fields;
    fields.erase(fields.begin() + index);
  }
  for (const auto flag : {&RandomType::isUnion, &RandomType::hasConstructor, &RandomType::isPrivate,
                          &RandomType::hasVirtualFunction, &RandomType::packed}) {
    if (type.*flag) copy().*flag = false;
  }
  for (const auto number : {&RandomType::pragmaPack, &RandomType::alignment}) {
    if (type.*number) copy().*number = 0;
  }
  for (size_t index = 0; index < type.bases.size(); ++index) {
    if (type.bases[index].isVirtualBase) copy().bases[index].isVirtualBase = false;
    for (const RandomType& base : simplerThan(type.bases[index])) {
      if (!base.isUnion) copy().bases[index] = base;
    }
  }
  for (size_t index = 0; index < type.fields.size(); ++index) {
    const RandomField& field = type.fields[index];
    if (field.scalar != "char" || !field.nested.empty() || field.width >= 0) {
      copy().fields[index] = {};
    }
    if (field.length) copy().fields[index].length = 0;
    if (field.alignment) copy().fields[index].alignment = 0;
    if (field.packed) copy().fields[index].packed = false;
    if (field.overlaps) copy().fields[index].overlaps = false;
    if (field.nested.empty()) continue;
    for (const RandomType& nested : simplerThan(field.nested.front())) {
      copy().fields[index].nested.front() = nested;
    }
  }
  return simpler;
}

}  // namespace

RandomType randomType(uint64_t seed) { return Generator(seed).type(0, true); }

std::string sourceOf(const RandomType& type, const std::string& scope) {
  Printer printer;
  printer.define(type);
  return "namespace " + scope + " {\n" + printer.text + "}\n";
}

bool anyPart(const RandomType& type, const std::function<bool(const RandomType&)>& test) {
  const auto within = [&](const RandomType& part) { return anyPart(part, test); };
  return test(type) || std::ranges::any_of(type.bases, within) ||
         std::ranges::any_of(type.fields, [&](const RandomField& field) {
           return std::ranges::any_of(field.nested, within);
         });
}

std::vector<RandomType> shrink(std::vector<RandomType> types, const BatchTest& failing) {
  std::vector<bool> active(types.size(), true);
  while (true) {
    std::vector<RandomType> candidates;
    std::vector<size_t> owners;
    for (size_t index = 0; index < types.size(); ++index) {
      if (!active[index]) continue;
      for (RandomType& candidate : simplerThan(types[index])) {
        candidates.push_back(std::move(candidate));
        owners.push_back(index);
      }
    }
    if (candidates.empty()) return types;
    const std::vector<bool> fails = failing(candidates);
    active.assign(types.size(), false);
    for (size_t index = 0; index < candidates.size(); ++index) {
      if (!fails[index] || active[owners[index]]) continue;
      types[owners[index]] = candidates[index];
      active[owners[index]] = true;
    }
  }
}

}  // namespace reedcc::suite
