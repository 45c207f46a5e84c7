// nvcc's host compiler never sees the body of a device function or a kernel, so such a body may
// use what exists only under __CUDA_ARCH__. The host compilation skips them too, which also spares
// it every template that they would instantiate.
#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

using clang::FunctionDecl;

class DeviceBodiesOnHost final : public Rule {
 public:
  using Rule::Rule;

 private:
  // Clang doesn't ask where host code may need the body: for constexpr, or for a return type.
  bool skipsBody(FunctionDecl& function) override {
    if (isDevicePass()) return false;
    if (isKernel(function)) {
      kernel_ = &function;
      defineKernelOnceSkipped();
      return true;
    }
    // Whether these are empty decides if a class can be that of a device variable.
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
    if ((constructor && constructor->isDefaultConstructor()) ||
        llvm::isa<clang::CXXDestructorDecl>(function))
      return false;
    return statedSpace(function) == Space::Device && !(constructor && onlyInitializes(function));
  }

  /// nvcc's host compiler does see a constructor's initializers, and a template may run them.
  bool onlyInitializes(const FunctionDecl& constructor) const {
    namespace tok = clang::tok;
    const auto after = [&](clang::SourceLocation where) {
      return clang::Lexer::findNextToken(where, ast.getSourceManager(), ast.getLangOpts());
    };
    int depth = 0;
    bool awaitsArguments = false;
    for (auto token = after(constructor.getEndLoc()); token && token->isNot(tok::eof);) {
      const auto next = after(token->getLocation());
      if (depth == 0 && token->is(tok::l_brace) && !awaitsArguments)
        return next && next->is(tok::r_brace);
      if (depth == 0 && token->isOneOf(tok::colon, tok::comma)) awaitsArguments = true;
      if (token->isOneOf(tok::l_paren, tok::l_brace)) ++depth;
      if (token->isOneOf(tok::r_paren, tok::r_brace) && --depth <= 0) awaitsArguments = false;
      if (depth < 0 || token->is(tok::semi)) break;
      token = next;
    }
    return false;
  }

  void defineKernelOnceSkipped() {
    defineKernel();
    if (kernel_) tokens.atNextToken([this] { defineKernelOnceSkipped(); });
  }

  /// A kernel's launch stub is made only if it has a body.
  void defineKernel() {
    if (!kernel_ || !kernel_->hasSkippedBody()) return;
    const clang::SourceLocation where = kernel_->getLocation();
    kernel_->setHasSkippedBody(false);
    std::exchange(kernel_, nullptr)
        ->setBody(clang::CompoundStmt::Create(ast, {}, {}, where, where));
  }

  void handOver(clang::Decl&) override { defineKernel(); }

  void declareFunction(FunctionDecl& function) override {
    excuseMissingReturn(function);
    // Its callers may all have been skipped. Nor does GCC miss an inline function.
    if (function.isInlineSpecified() || function.isConstexpr() || isKernel(function) ||
        writtenSpace(function) >= Space::Device)
      excuseDisuse(function, function.getStorageClass());
  }

  void declareVariable(clang::VarDecl& variable) override {
    if (variable.isFileVarDecl() &&
        (variable.getType().isConstQualified() || variable.hasAttr<clang::CUDADeviceAttr>() ||
         variable.hasAttr<clang::CUDAConstantAttr>() || variable.hasAttr<clang::CUDASharedAttr>()))
      excuseDisuse(variable, variable.getStorageClass());
  }

  void beginInstantiation(FunctionDecl& function) override { excuseMissingReturn(function); }

  /// Of the bodies that are read, some have all their code under __CUDA_ARCH__.
  void excuseMissingReturn(FunctionDecl& function) const {
    const clang::QualType result = function.getReturnType();
    if (!isDevicePass() && writtenSpace(function) == Space::Device && !result->isVoidType() &&
        !result->getContainedAutoType())
      function.setHasImplicitReturnZero(true);
  }

  void excuseDisuse(clang::Decl& declaration, clang::StorageClass storage) const {
    if ((storage == clang::SC_Static || declaration.isInAnonymousNamespace()) &&
        !isInSystemHeader(declaration))
      declaration.addAttr(clang::UnusedAttr::CreateImplicit(ast));
  }

  FunctionDecl* kernel_ = nullptr;
};

}  // namespace

REEDCC_DEFINE_RULE(DeviceBodiesOnHost)

}  // namespace reedcc
