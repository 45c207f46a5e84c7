#include "remote/Worker.h"

#include <nlohmann/json.hpp>

#include "discover/Discover.h"
#include "discover/FindCompilers.h"
#include "discover/FindToolkit.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plugin/Interface.h"
#include "remote/Agreement.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// The order's files, in a folder of their own. No path of the client's is written to.
class Workplace {
 public:
  explicit Workplace(const WorkOrder& order) : order_(order) {
    for (const auto& [path, bytes] : order.inputs) os::writeFile(standIn(path), bytes);
    for (const std::string& path : order.outputs) standIn(path);
    if (!order.isClang) return;
    for (const char* library : {plugin::frontEndLibrary, plugin::passLibrary}) {
      const std::string name = std::string("/") + library + os::sharedLibrarySuffix;
      standIns_[order.prefix + name] = installPrefix() + name;
    }
  }

  const std::string& path() const { return folder_.path(); }

  Words command(const std::string& program) {
    Words words{program};
    for (std::string word : order_.arguments) {
      for (const auto& [theirs, ours] : standIns_)
        if (word == theirs || word.ends_with("=" + theirs))
          word.replace(word.size() - theirs.size(), theirs.size(), ours);
      words.push_back(word);
    }
    if (order_.isClang)
      append(words, {"-working-directory", order_.folder, "-ivfsoverlay", writeFileSystem()});
    return words;
  }

  WorkResult resultOf(const os::ProcessResult& run) const {
    WorkResult result{.succeeded = run.succeeded(),
                      .output = inClientsNames(run.output),
                      .errors = inClientsNames(run.errors)};
    for (const std::string& path : order_.outputs) {
      const std::optional<std::string> bytes = os::readFile(standIns_.at(path));
      result.succeeded &= bytes.has_value();
      result.files[path] = bytes.value_or("");
    }
    return result;
  }

 private:
  std::string newFile() { return path() + "/" + std::to_string(fileCount_++); }

  // It keeps its name, which ptxas puts into debug information.
  const std::string& standIn(const std::string& theirs) {
    const fs::path folder = newFile();
    fs::create_directory(folder);
    return standIns_[theirs] = (folder / fs::path(theirs).filename()).generic_string();
  }

  std::string inClientsNames(std::string text) const {
    for (const auto& [theirs, ours] : standIns_) text = replaceAll(text, ours, theirs);
    return text;
  }

  // clang's virtual file system, in which the headers have the client's names and no others exist.
  std::string writeFileSystem() {
    nlohmann::json roots = nlohmann::json::array();
    const auto show = [&](const std::string& name, const std::string& file) {
      roots.push_back({{"type", "file"},
                       {"name", (fs::path(order_.folder) / name).generic_string()},
                       {"external-contents", file}});
    };
    std::map<std::string, std::string> copies;
    for (const auto& [path, bytes] : order_.headers) os::writeFile(copies[path] = newFile(), bytes);
    for (size_t index = 0; index < order_.headerNames.size(); ++index)
      show(order_.headerNames[index], copies.at(order_.headerPaths.at(index)));
    for (const auto& [path, bytes] : order_.inputs) show(standIns_.at(path), standIns_.at(path));
    const nlohmann::json description{
        {"version", 0}, {"fallthrough", false}, {"use-external-names", false}, {"roots", roots}};
    const std::string file = newFile();
    os::writeFile(file, description.dump());
    return file;
  }

  const WorkOrder& order_;
  const os::TemporaryFolder folder_;
  std::map<std::string, std::string> standIns_;
  unsigned fileCount_ = 0;
};

}  // namespace

WorkResult carryOut(const WorkOrder& order) try {
  const std::string program = order.isClang ? findClang() : findToolkit({}).ptxas;
  if (identityOfTool(program, order.isClang) != order.toolIdentity)
    return {.refusal = std::string("has another ") + (order.isClang ? "reedcc" : "CUDA toolkit") +
                       "; install the same on every machine"};
  Workplace workplace(order);
  const Words command = workplace.command(program);
  // Through links and `..`, a name may lead to another file here than it did there.
  if (order.isClang && scanHeaders(command, workplace.path()) != order.headerNames)
    return {.refusal = "would read other headers"};
  return workplace.resultOf(os::runCaptured(command));
} catch (const Error& error) {
  return {.refusal = "cannot work: " + error.cause};
}

}  // namespace reedcc
