#pragma once

#include "support/Text.h"

namespace reedcc {

// A step, which returns what is to be printed. Windows looks for a program's DLLs beside it, so
// the toolkit's go beside `destination`. Arguments: the program, the toolkit's folders of DLLs.
std::string placeDlls(const std::string& destination, const Words& arguments);

}  // namespace reedcc
