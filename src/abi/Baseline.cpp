#include "abi/Baseline.h"

#include <nlohmann/json.hpp>

#include "os/Files.h"
#include "support/Error.h"
#include "support/Text.h"

namespace reedcc::abi {
namespace {

using nlohmann::json;

constexpr const char* format = "reedcc-abi-baseline";
constexpr int version = 1;

}  // namespace

Baseline readBaseline(const std::string& path) {
  constexpr const char* remake = "make one with `reedcc abi check FILE... --save PATH`";
  const std::optional<std::string> text = os::readFile(path);
  if (!text) throw Error{.cause = "cannot read the baseline " + path, .fix = remake};
  try {
    const json document = json::parse(*text);
    if (document.at("format") != format) throw std::invalid_argument("it has another format");
    if (document.at("version") != version) {
      throw Error{.cause = path + " is a baseline of version " + document["version"].dump() +
                           ", and this reedcc reads version " + std::to_string(version),
                  .fix = "use the reedcc that saved it, or save it again"};
    }
    Baseline baseline;
    for (const json& survey : document.at("surveys")) {
      baseline[survey.at("file")] = surveyFromJson(survey, "baseline");
    }
    return baseline;
  } catch (const std::exception& failure) {
    throw Error{.cause = path + " is not a baseline: " + failure.what(), .fix = remake};
  }
}

void writeBaseline(const std::string& path, const Baseline& baseline) {
  const std::string old = os::isFile(path) ? os::readFile(path, 200).value_or("") : "";
  if (!old.empty() && !contains(old, format)) {
    throw Error{.cause = "--save would overwrite " + path + ", which is not a baseline",
                .fix = "name another file, or remove that one"};
  }
  json surveys = json::array();
  for (const auto& [file, survey] : baseline) surveys.emplace_back(toJson(survey))["file"] = file;
  json document{{"format", format}, {"version", version}};
  document["surveys"] = std::move(surveys);
  os::writeFile(path, document.dump(1, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace reedcc::abi
