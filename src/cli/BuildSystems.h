// CMake and Meson know only nvcc's ways of answering their questions, and get those answers here.
#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

// Whether a command that names no CUDA file is CMake examining its CUDA compiler.
bool isCMakeQuestion(const Words& arguments);
// Answers a command that is not a build, and returns its exit code. Empty for any other command.
std::optional<int> answerBuildSystem(const Words& arguments);
// Sets up the compiler identification, and keeps a build tree on the toolkit it was configured for.
void adaptToCMake(const Words& arguments, Request& request);
// The "#$ NAME=value" lines that -v and --dryrun start with.
std::string describeSettings(const Request& request, const Toolchain& tools);

}  // namespace reedcc
