#include "plan/TuningFlags.h"

namespace reedcc {

std::vector<std::string> tuningFlags() { return {}; }

}  // namespace reedcc
