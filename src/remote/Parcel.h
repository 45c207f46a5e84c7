// What travels to a worker and back, as the one source and the one object that distcc carries.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc {

// Contents by path.
using FileContents = std::map<std::string, std::string>;

struct WorkOrder {
  bool isClang = false;  // Else it is for ptxas.
  std::string toolIdentity;
  Words arguments;
  // The client's reedcc and current folder.
  std::string prefix;
  std::string folder;
  // Each name by which clang read a header, in order, and the file's real path.
  Words headerNames;
  Words headerPaths;
  FileContents headers;
  // Files that the arguments name.
  FileContents inputs;
  Words outputs;
};

struct WorkResult {
  std::string refusal;  // Why the worker's result might not be the client's.
  bool succeeded = false;
  std::string output;
  std::string errors;
  FileContents files;
};

std::string pack(const WorkOrder& order);
std::string pack(const WorkResult& result);
// Empty if the bytes are damaged, or are another release's.
std::optional<WorkOrder> unpackOrder(std::string_view bytes);
std::optional<WorkResult> unpackResult(std::string_view bytes);

}  // namespace reedcc
