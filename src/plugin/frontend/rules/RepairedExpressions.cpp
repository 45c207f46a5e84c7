// Expressions that nvcc or GCC accepts, and that clang drops after its error. Each is spelled anew,
// with the helpers in the overlay's reedcc/repairs.h (see Repairs.h).
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/Statements.h"
#include "frontend/internals/DiagnosticArguments.h"

namespace reedcc {
namespace {

namespace diag = clang::diag;
namespace tok = clang::tok;
using clang::Diagnostic;

class RepairedExpressions final : public Rule {
 public:
  explicit RepairedExpressions(const Compilation& compilation) : Rule(compilation) {
    on({diag::err_typecheck_pointer_arith_void_type}, &RepairedExpressions::stepByBytes);
    on({diag::err_typecheck_ordered_comparison_of_pointer_and_zero},
       &RepairedExpressions::makeZeroAPointer);
    on({diag::err_typename_missing, diag::err_template_arg_must_be_type_suggest},
       &RepairedExpressions::supplyTypename);
    on({diag::err_bound_member_function, diag::err_template_kw_missing},
       &RepairedExpressions::supplyTemplate);
    on({diag::err_ovl_ambiguous_oper_binary}, &RepairedExpressions::assignOwnType);
    on({diag::err_incomplete_member_access}, &RepairedExpressions::awaitInstantiation);
    on({diag::note_constexpr_this}, &RepairedExpressions::ignoreThis);
    on({diag::note_constexpr_function_param_value_unknown,
        diag::note_constexpr_var_init_non_constant},
       &RepairedExpressions::ignoreReference);
    on({diag::note_constexpr_lshift_of_negative}, &RepairedExpressions::shiftAsUnsigned);
  }

 private:
  void on(llvm::ArrayRef<unsigned> ids, void (RepairedExpressions::*repair)(const Diagnostic&)) {
    errors.observe(ids, [this, repair](const Diagnostic& error) { (this->*repair)(error); });
  }

  // pointer + 4, for a void*
  void stepByBytes(const Diagnostic& error) {
    const llvm::StringRef operation = textAt(error.getLocation());
    // nvcc refuses these too, and the difference of two such pointers.
    if (operation.starts_with("++") || operation.starts_with("--") || error.getNumRanges() > 1)
      return;
    repairs.wrap(internals::rangeArgument(error, 0), "::__reedcc_as_bytes(", ")");
  }

  // pointer > 0
  void makeZeroAPointer(const Diagnostic& error) {
    const bool isLeftZero = internals::typeArgument(error, 0)->isIntegerType();
    repairs.wrap(internals::rangeArgument(error, isLeftZero ? 0 : 1), "(const volatile void*)(",
                 ")");
  }

  // take<Plan::cell>()
  void supplyTypename(const Diagnostic& error) {
    repairs.insertBefore(error.getLocation(), "typename");
  }

  // object.get<4>(x) where rules/DependentTemplates.cpp couldn't tell, and object.operator()<4>(x)
  void supplyTemplate(const Diagnostic& error) {
    const std::optional<clang::Token> access = tokenBefore(error.getLocation());
    llvm::StringRef text = textAt(error.getLocation());
    if (!text.consume_front("operator()"))
      text = text.drop_while([](char next) { return clang::isAsciiIdentifierContinue(next); });
    if (access && access->isOneOf(tok::period, tok::arrow) && text.starts_with("<"))
      repairs.insertBefore(error.getLocation(), "template");
  }

  // pair = {}, where the braces could also make another class that can be assigned
  void assignOwnType(const Diagnostic& error) {
    if (textAt(error.getLocation()).starts_with("=") &&
        internals::typeArgument(error, 2)->isVoidType())
      repairs.wrap(internals::rangeArgument(error, 0), "::__reedcc_as_own_type(", ")");
  }

  // mesh->count in a template, before the class is complete. __func__ has a dependent type there.
  void awaitInstantiation(const Diagnostic& error) {
    if (!sema.CurContext->isDependentContext() || !sema.CurContext->isFunctionOrMethod()) return;
    clang::SourceRange object;
    for (std::optional<clang::Token> token = tokenBefore(error.getLocation());
         token && token->is(tok::raw_identifier);) {
      object = {token->getLocation(), object.isValid() ? object.getEnd() : token->getLocation()};
      token = tokenBefore(token->getLocation());
      if (!token || !token->isOneOf(tok::period, tok::arrow, tok::coloncolon))
        return repairs.wrap(object, "(__func__,", ")");
      token = tokenBefore(token->getLocation());
    }
  }

  // if constexpr (this->isWide), for a static member
  void ignoreThis(const Diagnostic& note) {
    const llvm::StringRef text = textAt(note.getLocation());
    if (text.starts_with("this") && text.drop_front(4).ltrim().starts_with("->"))
      repairs.wrap(note.getLocation(), "((decltype(", "))nullptr)");
  }

  // constexpr int rows = tile.rows, for a reference and a static member
  void ignoreReference(const Diagnostic& note) {
    const auto* named = llvm::dyn_cast<clang::VarDecl>(&internals::declarationArgument(note, 0));
    llvm::StringRef text = textAt(note.getLocation());
    if (named && named->getType()->isReferenceType() && text.consume_front(named->getName()) &&
        text.ltrim().starts_with("."))
      repairs.wrap(note.getLocation(), "::__reedcc_unknown<decltype(", ")>::__object");
  }

  // float sums[tile.rows], which clang takes for an array of run-time length
  void prepareForGpu(clang::Stmt& statement) override {
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
    if (!declarations) return;
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(declaration->getDeclContext());
      if (!variable || !owner || spaceOfBody(*owner) == Space::Host) continue;
      for (clang::QualType type = variable->getType(); auto* array = ast.getAsArrayType(type);
           type = array->getElementType())
        if (const auto* variableLength = llvm::dyn_cast<clang::VariableArrayType>(array))
          forEachStatement(variableLength->getSizeExpr(),
                           [this](clang::Stmt*& part) { ignoreObject(*part); });
    }
  }

  void ignoreObject(const clang::Stmt& statement) {
    const auto* access = llvm::dyn_cast<clang::MemberExpr>(&statement);
    if (!access || access->isImplicitAccess() || access->getMemberDecl()->isCXXInstanceMember() ||
        access->getBase()->HasSideEffects(ast))
      return;
    if (access->isArrow())
      repairs.wrap(access->getBase()->getSourceRange(), "((decltype(+", "))nullptr)");
    else
      repairs.wrap(access->getBase()->getSourceRange(), "::__reedcc_unknown<decltype(",
                   ")>::__object");
  }

  // ~0 << 4 as a constant, before C++20
  void shiftAsUnsigned(const Diagnostic& note) {
    if (textAt(note.getLocation()).starts_with("<<") &&
        !textAt(note.getLocation()).starts_with("<<="))
      repairs.insertBefore(note.getLocation(), "<< ::__reedcc_wrapping()");
  }

  llvm::StringRef textAt(clang::SourceLocation where) const {
    const auto [file, offset] = ast.getSourceManager().getDecomposedSpellingLoc(where);
    return ast.getSourceManager().getBufferData(file).substr(offset);
  }

  std::optional<clang::Token> tokenBefore(clang::SourceLocation where) const {
    if (where.isMacroID()) return std::nullopt;
    return clang::Lexer::findPreviousToken(where, ast.getSourceManager(), ast.getLangOpts(), false);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(RepairedExpressions)

}  // namespace reedcc
