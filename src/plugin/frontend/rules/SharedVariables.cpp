// nvcc accepts a __shared__ object that has a constructor or destructor, and runs neither. Clang
// refuses to construct one, so the variable passes for a mere declaration until clang has looked
// for its initializer. nvcc also accepts `__device__ __shared__` in a function.
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/SemaCUDA.h>

#include "frontend/Rule.h"
#include "frontend/internals/UnconstructedVariable.h"

namespace reedcc {
namespace {

using clang::SourceLocation;
using clang::VarDecl;

class SharedVariables final : public Rule {
 public:
  explicit SharedVariables(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(clang::diag::err_cuda_nonstatic_constdev,
                     [this](const clang::Diagnostic& error) {
                       deviceOnLocal_ = error.getLocation();
                       return true;
                     });
    errors.intercept(clang::diag::err_block_extern_cant_init, [this](const auto& error) {
      if (written_.empty() || written_.back()->getLocation() != error.getLocation()) return false;
      reporter.refuse(error.getLocation(),
                      {.cause = "a __shared__ variable cannot have an initializer",
                       .fix = "let one thread assign the value, then call __syncthreads()"});
      return true;
    });
  }

 private:
  void declareVariable(VarDecl& variable) override {
    const SourceLocation deviceOnLocal = std::exchange(deviceOnLocal_, {});
    if (!variable.hasAttr<clang::CUDASharedAttr>()) {
      if (deviceOnLocal.isValid()) refuseDeviceOnLocal(deviceOnLocal);
      return;
    }
    const clang::Type& element = *variable.getType()->getBaseElementTypeUnsafe();
    if (variable.hasExternalStorage() || variable.isStaticDataMember() ||
        (variable.isFileVarDecl() && variable.isTemplated()) ||
        !(element.isRecordType() || element.isDependentType()))
      return;
    const clang::StorageClass storage =
        variable.isLocalVarDecl() ? clang::SC_Static : variable.getStorageClass();
    internals::withholdDefinition(variable, storage);
    // With the attribute, clang would make a local variable static again.
    if (variable.isLocalVarDecl()) variable.dropAttr<clang::CUDASharedAttr>();
    storage_[&variable] = storage;
    written_.push_back(&variable);
  }

  void refuseDeviceOnLocal(SourceLocation where) {
    reporter.refuse(where, {.cause = "a __device__, __constant__ or __managed__ variable cannot "
                                     "be local to one call of a function",
                            .fix = "declare it static, or outside the function"});
  }

  void handOver(clang::Decl& declaration) override {
    if (deviceOnLocal_.isValid()) refuseDeviceOnLocal(std::exchange(deviceOnLocal_, {}));
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (sema.inTemplateInstantiation()) {
      if (function) defineLocals(*function);
    } else if (!declaration.isFromASTFile()) {
      for (VarDecl* variable : std::exchange(written_, {})) {
        if (!variable->isTemplated()) define(*variable);
      }
    }
  }

  void defineLocals(clang::DeclContext& scope) {
    for (clang::Decl* local : scope.noload_decls()) {
      auto* variable = llvm::dyn_cast<VarDecl>(local);
      if (variable && internals::isDefinitionWithheld(*variable) && !variable->isTemplated())
        define(*variable);
      if (auto* inner = llvm::dyn_cast<clang::DeclContext>(local)) defineLocals(*inner);
    }
  }

  void define(VarDecl& variable) {
    internals::restoreDefinition(variable, storage_.lookup_or(&variable, clang::SC_Static));
    // For MinGW, clang crashes on registering the destructor of a variable with no initializer.
    variable.addAttr(clang::NoDestroyAttr::CreateImplicit(ast));
    if (variable.isLocalVarDecl())
      variable.addAttr(clang::CUDASharedAttr::Create(ast, variable.getLocation()));
    if (variable.isInvalidDecl() ||
        sema.RequireCompleteType(variable.getLocation(), variable.getType(),
                                 clang::diag::err_typecheck_decl_incomplete_type))
      return;
    // Variables of one name in one function need symbols of their own.
    if (variable.isLocalVarDecl())
      ast.setStaticLocalNumber(&variable,
                               ++namesakes_[{variable.getDeclContext(), variable.getIdentifier()}]);
    if (!initializes(variable.getType())) return;
    reporter.warn(Warning::SharedConstructor, variable.getLocation(),
                  {.cause = "__shared__ variable '" + variable.getNameAsString() +
                            "' is not initialized: its constructor never runs",
                   .fix = "give the type an empty constructor, or construct the object in "
                          "__shared__ bytes with placement new"});
  }

  /// Whether default construction does anything, as far as can be told without instantiating.
  static bool initializes(clang::QualType type) {
    const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!record || record->hasTrivialDefaultConstructor()) return false;
    if (record->isDynamicClass() || record->hasInClassInitializer()) return true;
    for (const clang::CXXConstructorDecl* constructor : record->ctors()) {
      if (!constructor->isDefaultConstructor() || constructor->isDefaulted()) continue;
      const clang::FunctionDecl* pattern = constructor->getTemplateInstantiationPattern();
      const auto* definition = llvm::cast_or_null<clang::CXXConstructorDecl>(
          pattern ? pattern->getDefinition() : constructor->getDefinition());
      if (!definition || !definition->hasTrivialBody() ||
          llvm::any_of(definition->inits(), [](auto* one) { return one->isWritten(); }))
        return true;
    }
    const auto isInitialized = [](const auto& part) { return initializes(part.getType()); };
    return !record->isUnion() &&
           (llvm::any_of(record->bases(), isInitialized) ||
            llvm::any_of(llvm::make_pointee_range(record->fields()), isInitialized));
  }

  SourceLocation deviceOnLocal_;
  std::vector<VarDecl*> written_;
  llvm::DenseMap<VarDecl*, clang::StorageClass> storage_;
  llvm::DenseMap<std::pair<clang::DeclContext*, clang::IdentifierInfo*>, unsigned> namesakes_;
};

}  // namespace

REEDCC_DEFINE_RULE(SharedVariables)

}  // namespace reedcc
