// If an operator is tried on a derived class that is still being defined, clang loses the
// conversion functions that are declared after that point. In CUDA it tries more overloads than in
// C++, and comes to do so in libraries such as nlohmann's JSON.
#include "frontend/Rule.h"
#include "frontend/internals/VisibleConversions.h"

namespace reedcc {
namespace {

class LateConversions final : public Rule {
 public:
  using Rule::Rule;

 private:
  void completeClass(clang::CXXRecordDecl& record) override {
    if (record.hasDefinition() && record.getNumBases() != 0)
      internals::forgetVisibleConversions(record);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LateConversions)

}  // namespace reedcc
