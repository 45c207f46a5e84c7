// Clang lists a derived class's conversion functions when first asked, and never again.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

/// Has the list made anew at its next use.
inline void forgetVisibleConversions(clang::CXXRecordDecl& record);

// An explicit instantiation may name a private member.
template <auto definitionData>
struct ConversionsAccess {
  friend void forgetVisibleConversions(clang::CXXRecordDecl& record) {
    auto& data = (record.*definitionData)();
    data.ComputedVisibleConversions = false;
    data.VisibleConversions.get(record.getASTContext()).clear();
  }
};
template struct ConversionsAccess<&clang::CXXRecordDecl::data>;

}  // namespace reedcc::internals
