#pragma once

namespace reedcc::os {

// Has std::cout and std::cerr pass bytes unchanged to a file or pipe, and as Unicode to a console.
// The console's code page stays as it is, since other processes share it.
void writeUtf8ToStandardStreams();

}  // namespace reedcc::os
