#include "export/CMakeBuild.h"

#include <nlohmann/json.hpp>

#include "export/Names.h"
#include "options/ArgumentReader.h"
#include "options/Splitting.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

using Json = nlohmann::ordered_json;

std::string cacheEntry(const std::string& cache, const std::string& name) {
  for (const std::string& line : split(cache, '\n'))
    if (line.starts_with(name + ":")) return trim(line.substr(line.find('=') + 1));
  return {};
}

void configureWithQuery(const std::string& folder) {
  const auto cache = os::readFile(folder + "/CMakeCache.txt");
  if (!cache)
    throw Error{.cause = folder + " is no CMake build folder: it has no CMakeCache.txt",
                .fix = "run `cmake -B build`, and then give --from build"};
  const std::string generator = cacheEntry(*cache, "CMAKE_GENERATOR");
  if (generator != "Ninja" && !generator.ends_with(" Makefiles"))
    throw Error{.cause = "a build for the generator \"" + generator + "\" cannot be exported",
                .fix = "configure another folder with -G Ninja or a Makefile generator"};
  const std::string query = folder + "/.cmake/api/v1/query/client-reedcc";
  fs::create_directories(query);
  os::writeFile(query + "/codemodel-v2", "");
  const std::string own = cacheEntry(*cache, "CMAKE_COMMAND");
  const os::ProcessResult result = os::runCaptured(
      {os::isExecutable(own) ? own : "cmake", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", folder});
  if (!result.succeeded())
    throw Error{.cause = "CMake cannot configure " + folder + ":\n" + trim(result.errors),
                .fix = "mend that, and export again"};
}

Json readJson(const std::string& path) { return Json::parse(os::readFile(path).value_or("")); }

Json listIn(const Json& object, const char* key) { return object.value(key, Json::array()); }

CMakeTarget readTarget(const Json& json, const CMakeBuild& build) {
  const PathRebaser inBuild{build.buildFolder}, inSource{build.sourceFolder};
  CMakeTarget target{.id = json.at("id"),
                     .name = json.at("name"),
                     .type = json.at("type"),
                     .buildFolder = inBuild.absolute(json.at("paths").at("build"))};
  for (const Json& artifact : listIn(json, "artifacts"))
    target.artifacts.push_back(inBuild.absolute(artifact.at("path")));
  for (const Json& dependency : listIn(json, "dependencies"))
    target.dependencies.push_back(dependency.at("id"));
  for (const Json& source : listIn(json, "sources"))
    (source.value("isGenerated", false) ? target.generatedFiles : target.files)
        .push_back(inSource.absolute(source.at("path")));
  for (const Json& part : listIn(json.value("link", Json::object()), "commandFragments"))
    append(target.linkWords,
           splitWords(part.at("fragment").get<std::string>(), "the link of " + target.name));
  return target;
}

// The Ninja generator leaves the object's name without quotes, even if it has spaces.
Words commandOf(const Json& entry, const std::string& database) {
  Words words = splitWords(entry.at("command").get<std::string>(), database);
  const auto continues = [&](size_t at) {
    return at + 1 < words.size() && !words[at + 1].starts_with('-') &&
           kindOfFile(words[at]) != InputKind::Binary;
  };
  for (size_t at = 1; at < words.size(); ++at)
    while (words[at - 1] == "-o" && continues(at)) {
      words[at] += " " + words[at + 1];
      words.erase(words.begin() + std::ptrdiff_t(at) + 1);
    }
  return words;
}

}  // namespace

CMakeBuild readCMakeBuild(const std::string& folder) try {
  configureWithQuery(folder);
  CMakeBuild build{.buildFolder = os::realPath(folder)};
  const std::string replies = build.buildFolder + "/.cmake/api/v1/reply/";
  std::string newestIndex;
  for (const std::string& name : os::listFolder(replies))
    if (name.starts_with("index-")) newestIndex = name;
  const auto follow = [&](const Json& reference) {
    return readJson(replies + reference.at("jsonFile").get<std::string>());
  };
  const Json model =
      follow(readJson(replies + newestIndex).at("reply").at("client-reedcc").at("codemodel-v2"));
  const Json& configuration = model.at("configurations").at(0);
  build.name = configuration.at("projects").at(0).at("name");
  build.sourceFolder = os::realPath(model.at("paths").at("source"));
  for (const Json& target : listIn(configuration, "targets"))
    build.targets.push_back(readTarget(follow(target), build));

  const std::string database = build.buildFolder + "/compile_commands.json";
  if (!os::isFile(database)) return build;
  for (const Json& entry : readJson(database))
    build.compilations.push_back({entry.at("directory"), commandOf(entry, database)});
  return build;
} catch (const Json::exception& error) {
  throw Error{.cause = "CMake's description of " + folder + " is damaged: " + error.what(),
              .fix = "configure a fresh build folder"};
}

}  // namespace reedcc
