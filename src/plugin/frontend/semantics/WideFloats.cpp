// Device code may use long double, which has the host's 16 bytes. The pass lower-long-double takes
// it from there, and refuse-float128 refuses what clang now lets through with it.
#include "frontend/Rule.h"
#include "frontend/internals/WideFloatSupport.h"

namespace reedcc {
namespace {

class WideFloats final : public Rule {
 public:
  explicit WideFloats(const Compilation& compilation) : Rule(compilation) {
    if (isDevicePass()) internals::claimWideFloatSupport(ast.getTargetInfo());
  }
};

}  // namespace

REEDCC_DEFINE_RULE(WideFloats)

}  // namespace reedcc
