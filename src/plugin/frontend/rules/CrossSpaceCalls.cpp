// Judges what the code that a pass emits takes from the other side, as nvcc does: an error in a
// function of one side, and a warning in a __host__ __device__ one or a host template, which may
// never get there.
// Clang's own check can't tell the two apart once spaces are lent (see Spaces.h), and forgets what
// it found in a precompiled header.
#include <clang/AST/ASTLambda.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Pragma.h>
#include <clang/Sema/SemaCUDA.h>

#include <deque>

#include "frontend/Marks.h"
#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/Stubs.h"
#include "frontend/Uses.h"
#include "frontend/internals/DiagnosticArguments.h"

namespace reedcc {
namespace {

using clang::FunctionDecl;
using clang::SourceLocation;
using llvm::dyn_cast;

constexpr char uncheckedMark[] = "nv_exec_check_disable";

/// Such a function has no space of its own: what it calls counts as called by its caller.
bool isTransparent(const FunctionDecl& function) {
  return function.getCanonicalDecl()->isDefaulted() ||
         (function.isImplicit() && llvm::isa<clang::CXXMethodDecl>(function));
}

/// nvcc drops the body of a __device__ constructor or destructor from host code, and runs the rest.
bool losesNothingOnHost(const FunctionDecl& definition) {
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(definition.getBody());
  return llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(definition) && body &&
         body->body_empty();
}

class CrossSpaceCalls final : public Rule, UseFinder {
 public:
  explicit CrossSpaceCalls(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(clang::diag::err_ref_bad_target,
                     [this](const clang::Diagnostic& error) { return reword(error); });
    errors.intercept(clang::diag::err_cuda_device_exceptions, [](auto&) { return true; });
    for (const char* name : {uncheckedMark, "hd_warning_disable"})
      sema.PP.AddPragmaHandler(new UncheckedPragma(name, isNextUnchecked_));
    tokens.watch(clang::tok::eof, [this](TokenWindow&) {
      if (isNextUnchecked_ && sema.TUKind == clang::TU_Prefix)
        reporter.refuse({}, {.cause = "a precompiled header can't end behind this pragma"});
    });
  }

 private:
  /// A function or a variable's initializer that this pass emits, and what first led to it.
  struct Step {
    const clang::DeclaratorDecl* code;
    const Step* user;
    SourceLocation usedAt;
  };

  struct UncheckedPragma final : clang::PragmaHandler {
    UncheckedPragma(const char* name, bool& seen) : PragmaHandler(name), seen(seen) {}
    void HandlePragma(clang::Preprocessor&, clang::PragmaIntroducer, clang::Token&) override {
      seen = true;
    }
    bool& seen;
  };

  void declareFunction(FunctionDecl& function) override {
    if (std::exchange(isNextUnchecked_, false)) addMark(function, uncheckedMark, {});
  }

  // Clang has given up on a call that it reports at once. Those it reports at the end of the
  // file, from outside any function, are found again below.
  bool reword(const clang::Diagnostic& error) {
    const FunctionDecl* caller = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    if (!caller) return true;
    const clang::NamedDecl* used = &internals::declarationArgument(error, 2);
    if (!llvm::isa<FunctionDecl>(used)) return false;
    reporter.refuse(error.getLocation(), badCall(*used->getAsFunction(), describe(*caller)));
    return true;
  }

  void handOver(clang::Decl& declaration) override {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        handOver(*member);
    } else if (llvm::isa<FunctionDecl, clang::VarDecl>(declaration)) {
      handedOver_.push_back(llvm::cast<clang::DeclaratorDecl>(&declaration));
    }
  }

  void finishFile() override {
    if (sema.getDiagnostics().hasUnrecoverableErrorOccurred()) return;
    std::vector<const clang::DeclaratorDecl*> roots = std::move(handedOver_);
    llvm::erase_if(roots, [&](auto* code) { return !isRoot(*code); });
    // A precompiled header hands its part over in another order.
    llvm::sort(roots, [&](auto* left, auto* right) {
      return ast.getSourceManager().isBeforeInTranslationUnit(left->getLocation(),
                                                              right->getLocation());
    });
    for (const clang::DeclaratorDecl* root : roots) reach(*root, {});
    // The list grows meanwhile, and reading a body may hand over more.
    for (size_t index = 0; index < steps_.size(); ++index) {
      step_ = &steps_[index];
      if (const auto* variable = dyn_cast<clang::VarDecl>(step_->code)) {
        findUses(*variable);
        continue;
      }
      checkCaptures(*step_->code->getAsFunction());
      findUses(*step_->code->getAsFunction());
    }
    if (sema.getDiagnostics().hasErrorOccurred()) return;
    for (const FunctionDecl* function : stubs_) defineStub(*this, *function);
    for (const FunctionDecl* function : borrowed_) emitPrivately(*this, *function);
  }

  bool isRoot(const clang::DeclaratorDecl& code) const {
    if (code.isTemplated() || code.isInvalidDecl()) return false;
    if (const auto* variable = dyn_cast<clang::VarDecl>(&code)) {
      const bool isOnDevice = sema.CUDA().IdentifyTarget(variable) != clang::SemaCUDA::CVT_Host;
      return variable->hasInit() && !variable->isConstexpr() && isOnDevice == isDevicePass() &&
             !variable->hasAttr<clang::CUDASharedAttr>() && ast.DeclMustBeEmitted(variable);
    }
    const FunctionDecl& function = *code.getAsFunction();
    if (!function.doesThisDeclarationHaveABody()) return false;
    if (isKernel(function)) return isDevicePass();
    // In this order, since the side takes every redeclaration out of the precompiled headers.
    return ast.DeclMustBeEmitted(&function) && !isOnOtherSide(function);
  }

  bool isOnOtherSide(const FunctionDecl& function) const {
    return sema.CUDA().IdentifyTarget(function.getMostRecentDecl()) ==
           (isDevicePass() ? clang::CUDAFunctionTarget::Host : clang::CUDAFunctionTarget::Device);
  }

  void reach(const clang::DeclaratorDecl& code, SourceLocation where) {
    if (reached_.insert(code.getCanonicalDecl()).second) steps_.push_back({&code, step_, where});
  }

  void useFunction(const FunctionDecl& function, Use use, SourceLocation where) override {
    if (isKernel(function)) return;
    if (!isOnOtherSide(function) || (isTransparent(function) && use != Use::VirtualTable)) {
      if (const FunctionDecl* definition = function.getDefinition()) reach(*definition, where);
      return;
    }
    // Clang leaves the other side's entries of a virtual table empty.
    if (use == Use::VirtualTable) return;
    // Clang has seen to it that a device variable's constructor is empty or constant.
    if (isDevicePass() && use == Use::Call && !blamedStep(where).code->getAsFunction()) return;
    const Step& step = blamedStep(where);
    const FunctionDecl* caller = step.code->getAsFunction();
    const Advice advice = badCall(function, describeCode(*step.code));
    if (!isTolerated(function, use, caller)) {
      reporter.refuse(where, advice);
      return explain(step);
    }
    if (const FunctionDecl* definition = function.getDefinition();
        !isDevicePass() && definition && losesNothingOnHost(*definition)) {
      borrowed_.insert(definition);
      return reach(*definition, where);
    }
    stubs_.insert(function.getCanonicalDecl());
    if (isDevicePass()) return warnOfTrap(step, where, advice, use == Use::Call, &function);
    if (use == Use::Address || caller->isConstexpr() || findMark(*caller, uncheckedMark)) return;
    if (writtenSpace(*caller) != Space::Both &&
        (spaceOfBody(*caller) == Space::Both || isCallableLambda(function)))
      return;
    reporter.caution(Warning::HostDeviceCall,
                     isInSystemHeader(*caller) ? function.getLocation() : where, advice);
    explain(step);
  }

  /// The code of `step` stops the kernel if it gets to `where`. This warns where nvcc warns or
  /// refuses. Where nvcc is silent, and drops the code, only the file's own functions are named.
  void warnOfTrap(const Step& step, SourceLocation where, const Advice& advice, bool isCall,
                  const FunctionDecl* callee) {
    const Step* written = &step;
    SourceLocation writtenAt = where;
    for (; written->user && !isWrittenForGpu(*written->code); written = written->user)
      writtenAt = written->usedAt;
    if (findMark(*step.code, uncheckedMark) || findMark(*written->code, uncheckedMark)) return;
    const bool isRelaxed = sema.PP.isMacroDefined("__CUDACC_RELAXED_CONSTEXPR__");
    const clang::SourceManager& sources = ast.getSourceManager();
    if (written == &step && isCall) {
      // A library's call of the user's function is the user's to mend.
      if (!isInSystemHeader(*step.code))
        reporter.warn(Warning::HostDeviceCall, where, advice);
      else
        reporter.caution(Warning::HostDeviceCall, callee->getLocation(), advice);
    } else if (written != &step && !isRelaxed) {
      reporter.warn(Warning::HostDeviceCall, isInSystemHeader(*step.code) ? writtenAt : where,
                    advice);
    } else if (sources.isInMainFile(sources.getExpansionLoc(where))) {
      reporter.caution(Warning::HostDeviceCall, where, advice);
    } else {
      return;
    }
    explain(step);
  }

  /// As against a function that gets there for being constexpr.
  static bool isWrittenForGpu(const clang::DeclaratorDecl& code) {
    const FunctionDecl* function = code.getAsFunction();
    if (!function || isKernel(*function) || writtenSpace(*function) >= Space::Device) return true;
    const FunctionDecl* outer =
        clang::isLambdaCallOperator(function) ? enclosingFunction(*function) : nullptr;
    return outer ? isWrittenForGpu(*outer) : !function->isConstexpr() && !isTransparent(*function);
  }

  bool isTolerated(const FunctionDecl& callee, Use use, const FunctionDecl* caller) const {
    const unsigned builtin = callee.getBuiltinID();
    if (builtin && !ast.BuiltinInfo.isPredefinedLibFunction(builtin)) return false;
    if (use == Use::Address && !isDevicePass()) return true;
    if (!caller) return false;
    if (isDevicePass()) return spaceOfBody(*caller) == Space::Both;
    if (isCallableLambda(callee) || borrowed_.contains(caller)) return true;
    if (spaceOfBody(*caller) == Space::Both && caller->isConstexpr()) return true;
    return caller->isTemplateInstantiation() &&
           (spaceOfBody(*caller) == Space::Both || !clang::isLambdaCallOperator(&callee));
  }

  /// To nvcc's host compiler, a __device__ lambda that states its result can be called.
  static bool isCallableLambda(const FunctionDecl& callee) {
    return clang::isLambdaCallOperator(&callee) &&
           callee.getDeclaredReturnType()->getContainedAutoType() == nullptr;
  }

  void useVariable(const clang::VarDecl& variable, SourceLocation where) override {
    const clang::VarDecl* initialized = variable.getInitializingDeclaration();
    const auto target = sema.CUDA().IdentifyTarget(variable.getMostRecentDecl());
    const bool isHostOnly = target == clang::SemaCUDA::CVT_Host;
    if (target == clang::SemaCUDA::CVT_Device) {
      for (const auto& rule : rules) rule->useDeviceVariable(variable);
    }
    if (!isDevicePass() || !isHostOnly) {
      // A table of function pointers, say.
      if (initialized && isHostOnly != isDevicePass() && !variable.isConstexpr() &&
          !variable.hasAttr<clang::CUDASharedAttr>())
        reach(*initialized, where);
      return;
    }
    const Step& step = blamedStep(where);
    reporter.refuse(
        where, {.cause = "reference to __host__ variable '" + variable.getQualifiedNameAsString() +
                         "' in " + describeCode(*step.code),
                .fix = "declare it __device__, __constant__ or constexpr, or pass its "
                       "value as an argument"});
    explain(step);
  }

  void useExceptions(const clang::Stmt& statement) override {
    const FunctionDecl* function = step_->code->getAsFunction();
    if (!isDevicePass() || !function) return;
    const auto* thrown = dyn_cast<clang::CXXThrowExpr>(&statement);
    if (thrown && function->isConstexpr() && writtenSpace(*function) == Space::Unstated) {
      warnOfTrap(*step_, statement.getBeginLoc(),
                 {.cause = "this throw in " + describe(*function) + " would stop the kernel",
                  .fix = "return a status, or keep it under #ifndef __CUDA_ARCH__"},
                 /*isCall=*/false, nullptr);
      return stubThrow(*this, *thrown);
    }
    reporter.refuse(statement.getBeginLoc(),
                    {.cause = "device code does not support exception handling, which " +
                              describe(*function) + " uses",
                     .fix = "return a status, or keep this under #ifndef __CUDA_ARCH__"});
    explain(*step_);
  }

  void checkCaptures(const FunctionDecl& function) {
    if (!isDevicePass() || !clang::isLambdaCallOperator(&function)) return;
    const FunctionDecl* maker = enclosingFunction(function);
    if (!maker || spaceOfBody(*maker) != Space::Host) return;
    for (const auto& capture : llvm::cast<clang::CXXRecordDecl>(function.getParent())->captures()) {
      if (capture.getCaptureKind() != clang::LCK_ByRef) continue;
      reporter.refuse(capture.getLocation(),
                      {.cause = "a lambda that runs on the GPU captures host variable '" +
                                capture.getCapturedVar()->getNameAsString() + "' by reference",
                       .fix = "capture it by value"});
    }
  }

  /// The nearest code that the user wrote; `where` becomes the place in it.
  const Step& blamedStep(SourceLocation& where) const {
    const Step* step = step_;
    while (step->user && step->code->getAsFunction() &&
           isTransparent(*step->code->getAsFunction())) {
      where = step->usedAt;
      step = step->user;
    }
    return *step;
  }

  void explain(const Step& last) {
    for (const Step* step = &last; step->user; step = step->user)
      reporter.note(step->usedAt, "reached from " + describeCode(*step->user->code));
  }

  static std::string describeCode(const clang::DeclaratorDecl& code) {
    if (const FunctionDecl* function = code.getAsFunction()) return describe(*function);
    return "the initializer of '" + code.getQualifiedNameAsString() + "'";
  }

  static Advice badCall(const FunctionDecl& callee, const std::string& caller) {
    const bool isOnDevice = statedSpace(callee) == Space::Device;
    return {.cause = "calling " + describe(callee) + " from " + caller + " is not allowed",
            .fix = std::string("declare it __host__ __device__, or keep the call under ") +
                   (isOnDevice ? "#ifdef" : "#ifndef") + " __CUDA_ARCH__"};
  }

  bool isNextUnchecked_ = false;
  std::vector<const clang::DeclaratorDecl*> handedOver_;
  llvm::DenseSet<const clang::Decl*> reached_;
  std::deque<Step> steps_;
  const Step* step_ = nullptr;
  llvm::SetVector<const FunctionDecl*> stubs_, borrowed_;
};

}  // namespace

REEDCC_DEFINE_RULE(CrossSpaceCalls)

}  // namespace reedcc
