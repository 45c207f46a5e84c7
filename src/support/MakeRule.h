// Dependency files, as GCC and clang write them and as make and ninja read them.
#pragma once

#include "support/Text.h"

namespace reedcc {

// The files after the colon of the first rule.
Words parsePrerequisites(std::string_view rule);
std::string escapeForMake(std::string_view path);
// `target` is written as it is. With `phonyTargets`, each file but the first gets an empty rule.
std::string formatRule(const std::string& target, const Words& files, bool phonyTargets = false);

}  // namespace reedcc
