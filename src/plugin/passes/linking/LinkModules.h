#pragma once

namespace reedcc {

// Whether this is the compilation that a device link starts under -dlto.
bool isLinkTime();

}  // namespace reedcc
