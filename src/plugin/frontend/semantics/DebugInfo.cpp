// Under -G, nvcc describes two things to a debugger that clang leaves out. One is each
// `extern __shared__` array. The other is where device functions lie in the source, which the
// host's line table must show (see passes/host/HostDebugInfo.cpp).
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Lex/Lexer.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/Path.h>

#include "SourceFacts.h"
#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/internals/CodeGeneration.h"

namespace reedcc {
namespace {

// The host compilation has skipped most of these bodies, so their braces are counted.
clang::SourceLocation endOfDefinition(const clang::FunctionDecl& function) {
  const clang::ASTContext& ast = function.getASTContext();
  const clang::SourceManager& sources = ast.getSourceManager();
  if (function.getLocation().isMacroID()) return sources.getExpansionLoc(function.getLocation());
  const auto [file, offset] = sources.getDecomposedLoc(function.getLocation());
  const llvm::StringRef text = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), ast.getLangOpts(), text.begin(),
                     text.begin() + offset, text.end());
  clang::SourceLocation closingBrace;
  clang::Token token;
  for (int depth = 0; !lexer.LexFromRawLexer(token) || token.is(clang::tok::r_brace);) {
    // A member's initializer ends with a brace too, but a comma or the body follows it.
    if (closingBrace.isValid() && !token.isOneOf(clang::tok::comma, clang::tok::l_brace)) break;
    depth += token.isOneOf(clang::tok::l_brace, clang::tok::l_paren);
    depth -= token.isOneOf(clang::tok::r_brace, clang::tok::r_paren);
    closingBrace =
        depth == 0 && token.is(clang::tok::r_brace) ? token.getLocation() : clang::SourceLocation();
  }
  return closingBrace;
}

class DeviceFunctionEnds final : public clang::DynamicRecursiveASTVisitor {
 public:
  explicit DeviceFunctionEnds(const Compilation& compilation) : compilation_(compilation) {}

  std::vector<std::pair<std::string, unsigned>> lines;

  bool TraverseDecl(clang::Decl* declaration) override {
    if (!declaration ||
        (declaration->getLocation().isValid() && compilation_.isInSystemHeader(*declaration)))
      return true;
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (!function) return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    if ((function->doesThisDeclarationHaveABody() || function->hasSkippedBody()) &&
        !function->isDefaulted() &&
        (isKernel(*function) || writtenSpace(*function) >= Space::Device))
      add(compilation_.ast.getSourceManager().getPresumedLoc(endOfDefinition(*function)));
    return true;
  }

 private:
  void add(const clang::PresumedLoc& where) {
    if (where.isInvalid()) return;
    llvm::SmallString<256> file(where.getFilename());
    for (const auto& [from, to] :
         llvm::reverse(compilation_.compiler.getCodeGenOpts().DebugPrefixMap))
      if (llvm::sys::path::replace_path_prefix(file, from, to)) break;
    lines.emplace_back(file, where.getLine());
  }

  const Compilation& compilation_;
};

class DebugInfo final : public Rule {
 public:
  using Rule::Rule;

 private:
  bool isDebugged() const { return compiler.getPreprocessor().isMacroDefined("__CUDACC_DEBUG__"); }

  void useDeviceVariable(const clang::VarDecl& variable) override {
    if (isDevicePass() && variable.hasAttr<clang::CUDASharedAttr>() &&
        variable.hasExternalStorage() && isDebugged() &&
        described_.insert(variable.getCanonicalDecl()).second)
      compiler.getASTConsumer().CompleteExternalDeclaration(const_cast<clang::VarDecl*>(&variable));
  }

  void finishFile() override {
    if (isDevicePass() || !isDebugged()) return;
    DeviceFunctionEnds ends(*this);
    ends.TraverseDecl(ast.getTranslationUnitDecl());
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [&compiler = compiler, lines = std::move(ends.lines)](llvm::PassBuilder&) {
          llvm::Module& module = *internals::codeGeneratorOf(compiler).GetModule();
          llvm::LLVMContext& context = module.getContext();
          llvm::NamedMDNode* facts = module.getOrInsertNamedMetadata(fact::deviceFunctionEnds);
          for (const auto& [file, line] : lines)
            facts->addOperand(llvm::MDNode::get(
                context,
                {llvm::MDString::get(context, file),
                 llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(context, {32, line}))}));
        });
  }

  llvm::DenseSet<const clang::VarDecl*> described_;
};

}  // namespace

REEDCC_DEFINE_RULE(DebugInfo)

}  // namespace reedcc
