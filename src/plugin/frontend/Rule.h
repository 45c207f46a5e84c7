// The base of the rules under rules/, each of which closes one gap between clang and nvcc.
// Rules.def lists them in the order in which they run.
//
// A rule must give the same result when some declarations come from a precompiled header. So what
// it needs to remember about a declaration goes into the AST, as an attribute.
#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Sema.h>

#include <memory>
#include <vector>

#include "frontend/Repairs.h"
#include "frontend/Reporter.h"
#include "frontend/internals/ErrorFilter.h"
#include "frontend/internals/TokenStream.h"

namespace reedcc {

class Rule;
using Rules = std::vector<std::unique_ptr<Rule>>;

/// One pass over one CUDA file, as the rules see it.
struct Compilation {
  clang::CompilerInstance& compiler;
  clang::Sema& sema;
  clang::ASTContext& ast;
  Reporter& reporter;
  TokenStream& tokens;
  ErrorFilter& errors;
  Repairs& repairs;
  const Rules& rules;

  bool isDevicePass() const { return ast.getLangOpts().CUDAIsDevice; }
  bool isInSystemHeader(const clang::Decl& declaration) const {
    return ast.getSourceManager().isInSystemHeader(declaration.getLocation());
  }
};

/// A rule asks for tokens and errors in its constructor, and overrides the events that it needs.
class Rule : protected Compilation {
 public:
  explicit Rule(const Compilation& compilation) : Compilation(compilation) {}
  virtual ~Rule() = default;

  /// A declaration as written, with its attributes, before clang matches it with earlier ones and
  /// reads its body or initializer. Instantiations don't come this way.
  virtual void declareFunction(clang::FunctionDecl&) {}
  virtual void declareVariable(clang::VarDecl&) {}

  /// The parser has come to a body that it could skip: not one that is constexpr, or gives the
  /// return type.
  virtual void beginBody(clang::FunctionDecl&) {}
  /// Whether it is to skip it.
  virtual bool skipsBody(clang::FunctionDecl&) { return false; }

  /// Code uses a function for the first time, be that code emitted or not.
  virtual void markUsed(clang::FunctionDecl&) {}

  /// A class or closure type, written or instantiated, has all its members.
  virtual void completeClass(clang::CXXRecordDecl&) {}

  /// Deduction for a function template has ended, with or without success.
  virtual void endDeduction(clang::FunctionTemplateDecl&) {}

  /// A function's body is about to be instantiated, or has been.
  virtual void beginInstantiation(clang::FunctionDecl&) {}
  virtual void endInstantiation(clang::FunctionDecl&) {}

  /// A declaration is about to go to code generation: written at file scope, instantiated, or
  /// read from a precompiled header.
  virtual void handOver(clang::Decl&) {}
  /// Follows handOver, unless the declaration is read from a precompiled header, where it has had
  /// its turn. isFromASTFile can't tell: an instance may be declared there and defined here.
  virtual void prepare(clang::Decl&) {}

  /// Each statement of the functions among those, in a device compilation. Not for those from a
  /// precompiled header, which have been through it.
  virtual void prepareForGpu(clang::Stmt&) {}

  /// The parser has come to the end of the file or precompiled header. Repairs can still be asked
  /// for.
  virtual void endParsing() {}

  /// The whole file has been read; inline functions are yet to be emitted. Not called for a
  /// precompiled header.
  virtual void finishFile() {}

  /// Code that the pass emits uses a variable in the GPU's memory. Comes as the file is finished.
  virtual void useDeviceVariable(const clang::VarDecl&) {}
};

namespace factory {
#define RULE(Name) std::unique_ptr<Rule> make##Name(const Compilation&);
#include "frontend/Rules.def"
}  // namespace factory

/// Ends each rule's file. It compiles only if Rules.def lists the rule.
#define REEDCC_DEFINE_RULE(Name)                                              \
  std::unique_ptr<Rule> factory::make##Name(const Compilation& compilation) { \
    return std::make_unique<Name>(compilation);                               \
  }

}  // namespace reedcc
