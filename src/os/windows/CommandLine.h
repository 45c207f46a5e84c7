// Windows gives a program one string, of limited length, and the program splits it.
#pragma once

#include "support/Text.h"

namespace reedcc::os {

constexpr size_t longestCommandLine = 32766;

// These two follow the C library's rules, and undo each other.
std::string joinCommandLine(const Words& command);
Words splitCommandLine(const std::string& line);

// Writes the arguments to `file` in the way their program reads, and returns a short command.
Words throughResponseFile(const Words& command, const std::string& file);

}  // namespace reedcc::os
