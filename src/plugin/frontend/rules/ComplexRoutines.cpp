// Code generation calls __muldc3 and its kin by name, and finds the prelude's definitions only if
// it has been handed them. A precompiled header hands over only what is looked up.
#include "frontend/Rule.h"

namespace reedcc {
namespace {

class ComplexRoutines final : public Rule {
 public:
  using Rule::Rule;

 private:
  void finishFile() override {
    if (!isDevicePass()) return;
    for (const char* name : {"__mulsc3", "__muldc3", "__divsc3", "__divdc3"})
      ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(name));
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ComplexRoutines)

}  // namespace reedcc
