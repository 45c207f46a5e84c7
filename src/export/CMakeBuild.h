// What CMake tells of a configured build, through its file API and compile_commands.json.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Paths are absolute.
struct CMakeTarget {
  std::string id;
  std::string name;
  std::string type;  // As in "EXECUTABLE" and "UTILITY".
  std::string buildFolder;
  Words artifacts;
  Words dependencies;  // Their ids.
  Words files;
  Words generatedFiles;  // The objects of object libraries among them.
  Words linkWords;
};

struct CMakeCompilation {
  std::string folder;
  Words command;
};

struct CMakeBuild {
  std::string name;
  std::string sourceFolder;
  std::string buildFolder;
  std::vector<CMakeTarget> targets;
  std::vector<CMakeCompilation> compilations;
};

// Has CMake configure the folder again, to write both. Throws Error.
CMakeBuild readCMakeBuild(const std::string& folder);

}  // namespace reedcc
