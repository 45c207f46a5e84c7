// A build as the exports see it. Flags are in nvcc's spelling; paths start from Project::folder.
#pragma once

#include "model/Request.h"

namespace reedcc {

struct Source {
  std::string path;
  InputKind kind = InputKind::Cuda;
  Words architecture;
  Words flags;
  std::string embeddedAs;  // If set, its PTX is linked in as an array of this name.
};

// A word of a link. Files are prerequisites, and may be other outputs.
struct LinkWord {
  std::string text;
  bool isFile = false;
};

enum class OutputKind {
  Program,
  SharedLibrary,
  StaticLibrary,
  Translation  // Of one source, to the object, PTX, cubin or fatbin that `flags` asks for.
};

struct Output {
  OutputKind kind = OutputKind::Program;
  std::string path;
  bool inBuildFolder = false;  // Then `path` is a bare name.
  std::vector<Source> sources;
  Words architecture;
  Words flags;
  std::vector<LinkWord> link;
};

struct Project {
  std::string folder;
  std::string name;
  std::string target;           // A triple; empty for the machine that builds.
  std::vector<Output> outputs;  // A library stands before its users.
  Words runArguments;
  Words headers;  // Only listed, for project trees.

  // For a CMake build.
  std::string cmakeFolder;
  std::string cmakeProgram;   // The first program that it makes.
  std::string cmakeOnlyStep;  // Something in it that only CMake can do; empty if there is none.
};

}  // namespace reedcc
