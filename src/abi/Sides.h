// The ways to learn how one side lays out a source's types. Each throws Error if it can't.
#pragma once

#include "layout/Survey.h"
#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc::abi {

// A header or CUDA file, with the flags that it is compiled with.
struct Source {
  std::string file;
  Request request;
  Toolchain tools;

  // Source that includes the file, and whatever -include names, from any folder.
  std::string preamble() const;
};

// `flags` are nvcc's, and name the files too.
std::vector<Source> sourcesFrom(const Words& flags);

struct Passes {
  Survey host;
  std::vector<Survey> devices;
  Words architectures;  // Of the devices, as in "compute_90".
};

Passes surveyPasses(const Source& source);

// Clang's layout for the host side of another target.
Survey surveyTarget(const Source& source, const std::string& triple);

// These put to another compiler the questions that one of reedcc's passes has answered.
Survey surveyHostCompiler(const Source& source, const std::string& compiler, const Survey& host);
Survey surveyNvccHost(const Source& source, const std::string& nvcc, const Passes& passes);
Survey surveyNvccDevice(const Source& source, const std::string& nvcc, const Passes& passes,
                        size_t device);

// NVIDIA's own, from the toolkit or PATH; never reedcc under that name. Empty if there is none.
std::string findNvcc(const Toolkit& toolkit);

}  // namespace reedcc::abi
