// Reaches clang's code generator, to which a plugin is given no way.
#pragma once

#include <clang/AST/APValue.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>

namespace reedcc::internals {

/// Only for a compile that generates code.
clang::CodeGenerator& codeGeneratorOf(clang::CompilerInstance& compiler);

/// `value` as it would lie in memory.
llvm::Constant* emitConstant(clang::CodeGenerator& generator, const clang::ASTContext& ast,
                             clang::QualType type, const clang::APValue& value);

}  // namespace reedcc::internals
