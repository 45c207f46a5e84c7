#include "export/ExportedFiles.h"

#include <nlohmann/json.hpp>

#include "os/Files.h"
#include "support/Error.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

constexpr int manifestFormat = 1;
constexpr const char* manifestName = "/.reedcc-exports.json";

// Git and editors change line ends and byte order marks, which is no edit.
std::string hashOfText(std::string_view text) {
  return hashWords({replaceAll(withoutByteOrderMark(text), "\r\n", "\n")});
}

FileTexts readHashes(const std::string& path, bool force) try {
  const auto manifest = nlohmann::json::parse(os::readFile(path).value_or(""));
  if (manifest.at("format").get<int>() <= manifestFormat) return manifest.at("files");
  if (force) return {};
  throw Error{.cause = path + " was written by a later version of reedcc",
              .fix = "export with that version, or add --force"};
} catch (const nlohmann::json::exception&) {
  return {};  // Every file then counts as the user's.
}

void checkPlace(const fs::path& path) {
  const fs::path parent = path.parent_path();
  if (os::isFolder(path.generic_string()))
    throw Error{.cause = path.generic_string() + " is a folder", .fix = "move it away"};
  if (os::exists(parent.generic_string()) && !os::isFolder(parent.generic_string()))
    throw Error{.cause = parent.generic_string() + " is no folder", .fix = "move it away"};
}

}  // namespace

void saveExports(const std::string& folder, const FileTexts& files, bool force) {
  FileTexts hashes = readHashes(folder + manifestName, force);
  Words usersFiles, changed;
  for (const auto& [name, text] : files) {
    const std::string path = folder + "/" + name;
    checkPlace(path);
    const auto present = os::readFile(path);
    const std::string hash = present ? hashOfText(*present) : "";
    if (hash != hashOfText(text)) {
      changed.push_back(name);
      const bool isOurs = present && hash == hashes[name] && !fs::is_symlink(path);
      if (!isOurs && fs::exists(fs::symlink_status(path))) usersFiles.push_back(name);
    }
    hashes[name] = hashOfText(text);
  }
  if (!usersFiles.empty() && !force)
    throw Error{.cause = "this would overwrite what you wrote or edited in " + folder + ": " +
                         join(usersFiles, ", "),
                .fix = "add --force to replace it, or export elsewhere with --into or --makefile"};

  for (const std::string& name : changed) {
    const fs::path path = fs::path(folder) / name;
    fs::create_directories(path.parent_path());
    os::writeFile(path.generic_string(), files.at(name));
  }
  const nlohmann::json manifest = {{"format", manifestFormat}, {"files", hashes}};
  os::writeFile(folder + manifestName, manifest.dump(2) + "\n");
}

}  // namespace reedcc
