// The work of one command, as values: it can be run, printed or exported.
#pragma once

#include <optional>

#include "model/Step.h"

namespace reedcc {

enum class Stage {
  DevicePass,
  HostPass,
  HostCompiler,
  Ptxas,
  Fatbinary,
  Nvlink,
  Link,
  Archive,
  BuiltIn  // `reedcc step NAME …`, which the driver does without starting a process.
};

// A run of clang over a CUDA file, in the parts that the header cache must tell apart.
struct ClangPass {
  Words sharedFlags;  // clang and all that shapes how headers are read; nothing of one file's.
  Words preincludes;  // The prelude, then the user's.
  Words fileFlags;
  std::string source;
  std::string dependencyFile;  // Empty if none is wanted.
  Words tools;  // Files and folders other than headers, a change to which changes the result.
  std::string emptySource;
  Words libraryFolders;  // The include folders of reedcc and the toolkit.

  Words command() const;
};

struct Job {
  Stage stage;
  Words command;
  // A job waits for the earlier jobs that write its inputs.
  Words inputs;
  Words outputs;
  std::string source;        // The user's file that this job works on, if it is one file.
  std::string architecture;  // As in "sm_90", if it is for one.
  std::optional<ClangPass> cacheable;
  std::optional<Step> step;  // What a built-in job does.
  // For ptxas on tuned code: the jobs that make its PTX again, under another name, should
  // run/RegisterGuard.h need that.
  std::vector<Job> recompilation;
  // The same from the module that the first compilation saved, if it saves one.
  std::vector<Job> resumption;
  // Where the host pass lists the kernels' largest blocks for the guard. The job waits for it.
  std::string blockSizes;
  // Its code is thrown away, so it has nothing to say about it.
  bool onlyMeasures = false;
  // For a job that makes a device link's object for the linker alone: nvlink's list of modules. If
  // that is empty, so is the object, and an empty archive does as well.
  std::string moduleList;
};

// Results are made in the scratch folder, and moved into place once every job has succeeded.
struct Product {
  std::string staged;
  std::string destination;  // "-" for standard output.
};

struct Plan {
  std::vector<Job> jobs;  // In an order in which they could run one by one.
  std::vector<Product> products;
  Words programToRun;
  Words notes;
};

std::string_view nameOf(Stage stage);
// ptxas, fatbinary or nvlink.
bool runsNvidiaTool(Stage stage);
// Whether it reads more than its PTX.
bool ptxasReadsOtherFiles(const Job& job);
// One shell command a line, each behind nvcc's "#$ ".
std::string print(const Job& job);
std::string print(const Plan& plan);

}  // namespace reedcc
