// Clang lists a derived class's conversion functions when first asked, and never again.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "frontend/internals/PrivateMember.h"

namespace reedcc::internals {

using ClassDefinition = MemberKey<struct ClassDefinitionTag>;
template struct ExposeMember<ClassDefinition, &clang::CXXRecordDecl::data>;

/// Has the list made anew at its next use.
inline void forgetVisibleConversions(clang::CXXRecordDecl& record) {
  auto& data = (record.*privateMember(ClassDefinition()))();
  data.ComputedVisibleConversions = false;
  data.VisibleConversions.get(record.getASTContext()).clear();
}

}  // namespace reedcc::internals
