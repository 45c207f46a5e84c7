#include "scaffold/Templates.h"

#include <algorithm>

#include "discover/Discover.h"
#include "options/ArgumentReader.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// The oldest that CUDA 13 knows. Its PTX runs on every later GPU.
const Words architecture{"-arch=sm_75"};

Source source(const std::string& path, const Words& flags = {}) {
  return {path, *kindOfFile(path), architecture, flags};
}

Output app(const std::vector<Source>& sources, const std::vector<LinkWord>& link = {}) {
  return {.path = "app", .sources = sources, .architecture = architecture, .link = link};
}

struct Template {
  std::string name;
  std::string sharedHeader;
  std::vector<Output> outputs;
};

std::vector<Template> templates() {
  const Output library{
      .kind = OutputKind::StaticLibrary,
      .path = "libhistogram.a",
      .inBuildFolder = true,
      .sources = {source("histogram.cu", {"-rdc=true"}), source("bins.cu", {"-rdc=true"})}};
  Source embedded = source("kernels.cu");
  embedded.embeddedAs = "kernels_ptx";
  return {
      {"kernel", "check.h", {app({source("main.cu")})}},
      {"thrust", "check.h", {app({source("main.cu")})}},
      {"cufft", "check.h", {app({source("main.cu")}, {{"-lcufft"}})}},
      {"library", "check.h", {library, app({source("main.cpp")}, {{library.path, true}})}},
      {"ptx", "driver.h", {app({source("main.cpp"), embedded}, {{"-lcuda"}})}},
      {"nvrtc", "driver.h", {app({source("main.cpp")}, {{"-lnvrtc"}, {"-lcuda"}})}},
  };
}

Template named(const std::string& name) {
  const std::vector<Template> all = templates();
  return *std::ranges::find(all, name, &Template::name);
}

std::string templatePath(const std::string& relative) {
  return installPrefix() + "/share/reedcc/templates/" + relative;
}

std::string read(const std::string& relative) {
  if (auto text = os::readFile(templatePath(relative))) return *text;
  throw Error{.cause = templatePath(relative) + " is missing",
              .fix = "reinstall reedcc; bin/, lib/ and share/ must stay together"};
}

// For use between double quotes.
std::string escapeForCMake(std::string text) {
  for (const std::string special : {"\\", "\"", "$", ";"})
    text = replaceAll(text, special, "\\" + special);
  return text;
}

}  // namespace

Words templateNames() {
  Words names;
  for (const Template& entry : templates()) names.push_back(entry.name);
  names.emplace_back(pythonTemplate);
  return names;
}

FileTexts templateFiles(const std::string& name, const std::string& projectName) {
  const std::string header = named(name).sharedHeader;
  const std::string start =
      replaceAll(replaceAll(read("shared/start.cmake"), "@PROJECT_NAME@", projectName),
                 "@REEDCC_PREFIX@", escapeForCMake(installPrefix()));
  FileTexts files{{"CMakeLists.txt", start + "\n" + read(name + "/targets.cmake")},
                  {".gitignore", read("shared/gitignore")},
                  {header, read("shared/" + header)}};
  for (const std::string& file : os::listFolder(templatePath(name)))
    if (file != "targets.cmake") files[file] = read(name + "/" + file);
  return files;
}

FileTexts pythonTemplateFiles(const std::string& moduleName) {
  FileTexts files{{".gitignore", read("shared/python.gitignore")}};
  const std::string folder = std::string(pythonTemplate) + "/";
  for (const std::string& file : os::listFolder(templatePath(folder)))
    if (os::isFile(templatePath(folder + file)))
      files[file] = replaceAll(read(folder + file), "my_extension", moduleName);
  return files;
}

std::vector<Output> templateOutputs(const std::string& name) { return named(name).outputs; }

}  // namespace reedcc
