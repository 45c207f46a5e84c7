// A __device__ function often has all its code under __CUDA_ARCH__, and so returns nothing in the
// host pass. nvcc doesn't warn of that: the host never runs it.
#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

class DeviceBodiesOnHost final : public Rule {
 public:
  using Rule::Rule;

 private:
  void declareFunction(clang::FunctionDecl& function) override { excuse(function); }
  void beginInstantiation(clang::FunctionDecl& function) override { excuse(function); }

  void excuse(clang::FunctionDecl& function) const {
    const clang::QualType result = function.getReturnType();
    if (!isDevicePass() && writtenSpace(function) == Space::Device && !result->isVoidType() &&
        !result->getContainedAutoType())
      function.setHasImplicitReturnZero(true);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(DeviceBodiesOnHost)

}  // namespace reedcc
