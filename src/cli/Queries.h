#pragma once

#include "model/Request.h"

namespace reedcc {

// What --help, --version and the lists of architectures print.
std::string answerQuery(const Request& request);

}  // namespace reedcc
