// Clang's tables of types start tiny, and each time one grows, every type in it is hashed anew.
#pragma once

#include <clang/AST/ASTContext.h>

namespace reedcc::internals {

/// Makes room for the types of a file that uses a template library.
void reserveTypeTables(clang::ASTContext& ast);

}  // namespace reedcc::internals
