// Two sources may have one name and one command, each in its own folder. What tells them apart in
// every checkout is what they and their headers hold.
#pragma once

#include "model/Request.h"

namespace reedcc {

// Of the source and the project's headers that it names. No preprocessor runs, since every
// compilation of the source must get the same digest, and get it before it starts.
std::string sourceDigest(const std::string& source, const Request& request);

}  // namespace reedcc
