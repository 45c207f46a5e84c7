#include "run/Preflight.h"

#include <set>

#include "options/ArgumentReader.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string folderOf(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.generic_string();
}

void checkInput(const std::string& path) {
  if (os::isFolder(path))
    throw Error{.cause = path + " is a folder", .fix = "name the files in it"};
  if (os::exists(path)) return;
  std::string fix = "check its name and folder";
  for (const std::string& name : os::listFolder(folderOf(path)))
    if (lowercase(name) == lowercase(fs::path(path).filename().string()))
      fix = "letter case counts here: there is a " + name;
  throw Error{.cause = "no such file: " + path, .fix = fix};
}

void checkDestination(const std::string& path) {
  if (os::isFolder(path))
    throw Error{.cause = "the output " + path + " is a folder",
                .fix = "name a file with -o, or the folder with -odir"};
  if (!os::isFolder(folderOf(path)))
    throw Error{.cause = "the folder of the output " + path + " does not exist",
                .fix = "create " + folderOf(path)};
}

// The output of -E is a source, and PTX or a rule may be meant for an #include.
bool namesSource(const std::string& path, Phase phase) {
  if (phase < Phase::Ptx && isHeaderName(path)) return true;
  return phase != Phase::Preprocess && kindOfFile(path).value_or(InputKind::Binary) <= InputKind::C;
}

}  // namespace

void checkFiles(const Request& request, const Plan& plan) {
  std::set<std::string> inputs, destinations;
  for (const Input& input : request.inputs) {
    if (input.kind == InputKind::LinkerFlag) continue;
    checkInput(input.text);
    inputs.insert(os::realPath(input.text));
  }
  const auto protectInputs = [&](const std::string& output) {
    if (inputs.contains(os::realPath(output)))
      throw Error{.cause = "the output " + output + " would overwrite an input",
                  .fix = "give it another name or folder"};
  };
  for (const auto& [staged, destination] : plan.products) {
    if (destination == "-" || destination == "/dev/null" ||
        (os::exists(destination) && fs::is_other(destination)))
      continue;
    checkDestination(destination);
    protectInputs(destination);
    // As in "reedcc -o main.cu other.cu", where the program's name was forgotten.
    if (os::exists(destination) && namesSource(destination, request.phase))
      throw Error{.cause = "the output " + destination + " would overwrite a source file",
                  .fix = "put the output's own name after -o"};
    if (!destinations.insert(os::realPath(destination)).second)
      throw Error{.cause = "two outputs are both named " + destination,
                  .fix = "compile the inputs one by one, each with its own -o"};
  }
  if (!request.timeFile.empty() && request.timeFile != "-") protectInputs(request.timeFile);
  if (request.keep)
    for (const Job& job : plan.jobs)
      for (const std::string& output : job.outputs) protectInputs(output);
}

}  // namespace reedcc
