// How one side (a pass, a compiler or a target) lays out the types of one source file.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace reedcc::abi {

constexpr int none = -1;

struct Place {
  std::string file;
  int line = 0;

  std::string text() const { return file.empty() ? "" : file + ":" + std::to_string(line); }
};

struct Member {
  std::string name;
  // field, overlapping field, bit-field, reference, base, virtual base or vtable pointer.
  std::string kind;
  std::string declaredType;
  int64_t bitOffset = 0;  // Negative if a bit-field was not found near its expected place.
  int64_t bitSize = 0;
  int type = none;
  Place place;

  bool isBase() const { return kind.ends_with("base"); }
};

struct Type {
  std::string name;
  // struct, union, closure, array, alias, enum, integer, floating, pointer, member pointer or
  // other.
  std::string kind;
  std::string spelling;  // Empty if no source code can name it.
  int64_t size = 0;
  int64_t alignment = 0;
  int packing = 0;
  int element = none;  // Of an array, a pointer or an alias.
  std::vector<Member> members;
  Place place;
  // If not empty, why some of the numbers are only expected, not measured.
  std::string unexamined;

  bool isRecord() const { return kind == "struct" || kind == "union" || kind == "closure"; }
};

// What gets a verdict.
struct Subject {
  std::string kind;  // type, variable or parameter.
  std::string name;  // For a parameter, its kernel's.
  std::string signature;
  int position = 0;
  std::string parameter;
  int type = none;
  std::string noLayout;  // Why `type` is none.
  Place place;

  std::string title() const;
};

struct Survey {
  std::string side;
  std::vector<Subject> subjects;
  std::vector<Type> types;  // Each comes after those that it contains.
};

// Throws nlohmann's exceptions, or std::out_of_range for a reference to a type that is missing.
Survey surveyFromJson(const nlohmann::json& json, const std::string& side);
nlohmann::json toJson(const Survey& survey);
// Reads what the plugin wrote. Throws Error.
Survey readSurvey(const std::string& path, const std::string& side);

}  // namespace reedcc::abi
