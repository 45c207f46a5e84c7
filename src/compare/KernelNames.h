// The names of kernels and variables, which two compilers mangle alike but for local entities.
#pragma once

#include "support/Text.h"

namespace reedcc::compare {

// As the source spells it, with the parameters. A symbol that can't be demangled stays as it is.
std::string demangled(const std::string& symbol);
// Without the return type and the parameters.
std::string shortName(const std::string& symbol);
// The same for one entity whichever compiler built it. Instances for different lambdas may share
// it.
std::string pairingKey(const std::string& symbol);
// None where the symbol does not tell them, as in C.
Words parameterTypes(const std::string& symbol);
// Whether the kernel's name holds one of `parts`, or there are none.
bool isSelected(const std::string& symbol, const Words& parts);

}  // namespace reedcc::compare
