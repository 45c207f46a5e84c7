// The machine code for GPUs in a program, library, archive, object, fatbin or cubin.
#pragma once

#include <functional>
#include <string>

namespace reedcc::compare {

struct EmbeddedCubin {
  std::string architecture;  // As in sm_90a. Empty for a file that is one cubin.
  std::string bytes;
};

// In the order of the file, of which only one cubin at a time is in memory. Throws Error.
void forEachCubin(const std::string& path, const std::function<void(const EmbeddedCubin&)>& visit);

}  // namespace reedcc::compare
