#pragma once

#include <string>

namespace reedcc {

// Thrown for anything that the user can mend. `main` prints it and exits with `exitCode`.
struct Error {
  std::string cause;
  std::string fix;
  int exitCode = 1;
};

std::string describe(const Error& error);

}  // namespace reedcc
