// The programs and folders that were found on this machine.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc {

struct Toolkit {
  std::string root;
  std::string view;  // If it was named through one: see discover/ToolkitView.h.
  int major = 0;
  int minor = 0;
  int build = 0;
  Words includeFolders;
  Words ccclFolders;  // Thrust, CUB and libcu++, where they lie apart.
  Words libraryFolders;
  std::string ptxas;
  std::string fatbinary;  // Empty if missing, like nvlink.
  std::string nvlink;
  std::string libdevice;
  Words architectures;  // What ptxas knows, ascending: "90", "90a".
  Words ptxasOptions;   // The long names in its help.
  // Wheels have libcufft.so.12 and no libcufft.so; this maps "cufft" to that name.
  std::map<std::string, std::string> versionedLibraries;
  // Where programs must look for the libraries, if the system's loader would not. For a Windows
  // target: where the DLLs are, if the toolkit has any.
  Words runtimeFolders;

  std::string version() const { return std::to_string(major) + "." + std::to_string(minor); }
};

// What -ccbin chose. By default it is the clang that compiles the CUDA files.
struct HostCompiler {
  std::string path;
  bool isGcc = false;
  Words libraryFlags;         // Make clang use this compiler's C++ library.
  std::string openMpHeader;   // GCC's omp.h, if programs are to run on its runtime.
  std::string gcovVersion;    // GCC's, as in "B22*", if the build is for coverage.
  Words flagsUnknownToClang;  // Of those behind -Xcompiler.
};

struct Toolchain {
  std::string self;
  std::string plugin;
  std::string passes;
  std::string overlay;
  std::string clang;
  std::string clangResources;
  Words gccFolders;  // Where clang looks for the newest GCC, whose C++ library it uses.
  std::string lld;
  std::string archiver;
  std::string target;  // A triple; empty for this machine.
  HostCompiler host;
  Toolkit toolkit;
  std::vector<int> gpus;  // Looked for only under -arch=native.
};

}  // namespace reedcc
