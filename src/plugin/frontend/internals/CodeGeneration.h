// Reaches clang's code generator, to which a plugin is given no way.
#pragma once

#include <clang/AST/APValue.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>

namespace reedcc::internals {

/// Its place among the consumers, after those of the actions that come before code generation.
/// Null for a compile that generates no code.
std::unique_ptr<clang::ASTConsumer>* placeOfBackEnd(clang::CompilerInstance& compiler);

/// Only for a compile that generates code.
clang::CodeGenerator& codeGeneratorOf(clang::CompilerInstance& compiler);

/// `value` as it would lie in memory.
llvm::Constant* emitConstant(clang::CodeGenerator& generator, const clang::ASTContext& ast,
                             clang::QualType type, const clang::APValue& value);

}  // namespace reedcc::internals
