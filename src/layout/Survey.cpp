#include "layout/Survey.h"

#include <nlohmann/json.hpp>

#include "os/Files.h"
#include "support/Error.h"

namespace reedcc::abi {
namespace {

using nlohmann::json;

// A file under the working folder is named from there, however the compiler came by it.
Place placeIn(const json& entry) {
  static const std::string current = fs::current_path().generic_string() + "/";
  std::string file = entry.value("file", "");
  if (file.starts_with(current)) file.erase(0, current.size());
  if (file.starts_with("./")) file.erase(0, 2);
  return {file, entry.value("line", 0)};
}

int reference(const json& entry, const char* key, size_t limit, bool optional) {
  if (optional && !entry.contains(key)) return none;
  const size_t index = entry.at(key).get<size_t>();
  if (index >= limit) throw std::out_of_range("it refers to a type that it does not define");
  return static_cast<int>(index);
}

Type typeFrom(const json& entry, size_t index, size_t count) {
  Type type{.name = entry.at("name"),
            .kind = entry.at("kind"),
            .spelling = entry.value("spelling", ""),
            .size = entry.at("size"),
            .alignment = entry.at("alignment"),
            .packing = entry.value("packing", 0),
            .place = placeIn(entry)};
  type.element = reference(entry, "element", type.kind == "pointer" ? count : index,
                           type.kind != "array" && type.kind != "alias");
  if (!entry.contains("members")) return type;
  for (const json& member : entry["members"]) {
    type.members.push_back({.name = member.at("name"),
                            .kind = member.at("kind"),
                            .declaredType = member.value("declaredType", ""),
                            .bitOffset = member.at("bitOffset"),
                            .bitSize = member.at("bitSize"),
                            .type = reference(member, "type", index, false),
                            .place = placeIn(member)});
  }
  return type;
}

void setIfGiven(json& entry, const char* key, const std::string& value) {
  if (!value.empty()) entry[key] = value;
}

void setIfGiven(json& entry, const char* key, int value, int absent) {
  if (value != absent) entry[key] = value;
}

json entryFor(const std::string& name, const std::string& kind, const Place& place) {
  json entry;
  entry["name"] = name;
  entry["kind"] = kind;
  setIfGiven(entry, "file", place.file);
  setIfGiven(entry, "line", place.line, 0);
  return entry;
}

}  // namespace

std::string Subject::title() const {
  if (kind == "variable") return "device variable " + name;
  if (kind != "parameter") return name;
  return "parameter " + std::to_string(position) +
         (parameter.empty() ? "" : " (" + parameter + ")") + " of kernel " + name;
}

Survey surveyFromJson(const json& document, const std::string& side) {
  Survey survey{.side = side};
  const json& types = document.at("types");
  for (const json& entry : types) {
    survey.types.push_back(typeFrom(entry, survey.types.size(), types.size()));
  }
  for (const json& entry : document.at("subjects")) {
    survey.subjects.push_back(
        {.kind = entry.at("kind"),
         .name = entry.at("name"),
         .signature = entry.value("signature", ""),
         .position = entry.value("position", 0),
         .parameter = entry.value("parameter", ""),
         .type = reference(entry, "type", types.size(), entry.contains("noLayout")),
         .noLayout = entry.value("noLayout", ""),
         .place = placeIn(entry)});
  }
  return survey;
}

json toJson(const Survey& survey) {
  json document;
  json& subjects = document["subjects"] = json::array();
  for (const Subject& subject : survey.subjects) {
    json entry = entryFor(subject.name, subject.kind, subject.place);
    setIfGiven(entry, "signature", subject.signature);
    setIfGiven(entry, "position", subject.position, 0);
    setIfGiven(entry, "parameter", subject.parameter);
    setIfGiven(entry, "type", subject.type, none);
    setIfGiven(entry, "noLayout", subject.noLayout);
    subjects.push_back(std::move(entry));
  }
  json& types = document["types"] = json::array();
  for (const Type& type : survey.types) {
    json entry = entryFor(type.name, type.kind, type.place);
    entry["size"] = type.size;
    entry["alignment"] = type.alignment;
    setIfGiven(entry, "packing", type.packing, 0);
    setIfGiven(entry, "element", type.element, none);
    for (const Member& member : type.members) {
      json part = entryFor(member.name, member.kind, member.place);
      setIfGiven(part, "declaredType", member.declaredType);
      part["bitOffset"] = member.bitOffset;
      part["bitSize"] = member.bitSize;
      part["type"] = member.type;
      entry["members"].push_back(std::move(part));
    }
    types.push_back(std::move(entry));
  }
  return document;
}

Survey readSurvey(const std::string& path, const std::string& side) {
  try {
    return surveyFromJson(json::parse(os::readFile(path).value_or("")), side);
  } catch (const std::exception&) {
    throw Error{.cause = "the " + side + " pass left no readable layouts in " + path,
                .fix = "check that the disk has room, and that reedcc's plugin is of this version"};
  }
}

}  // namespace reedcc::abi
