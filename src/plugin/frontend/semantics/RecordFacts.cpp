// Writes the facts of SourceFacts.h into the module, between code generation and the first pass.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "SourceFacts.h"
#include "frontend/Actions.h"
#include "frontend/internals/CodeGeneration.h"

namespace reedcc {
namespace {

// "struct.space::Name.12" gives "Name".
llvm::StringRef plainName(const llvm::StructType& type) {
  llvm::StringRef name = type.getName().split('.').second;
  if (const size_t colon = name.rfind(':'); colon != llvm::StringRef::npos)
    name = name.substr(colon + 1);
  return name.split('.').first;
}

llvm::StringRef plainName(const clang::RecordDecl& record) {
  if (record.getIdentifier()) return record.getName();
  const clang::TypedefNameDecl* alias = record.getTypedefNameForAnonDecl();
  return alias ? alias->getName() : "anon";
}

bool isConstThroughout(const clang::ParmVarDecl& parameter) {
  const clang::CXXRecordDecl* record = parameter.getType()->getAsCXXRecordDecl();
  return parameter.getType().isConstQualified() && !(record && record->hasMutableFields());
}

bool isManaged(const clang::VarDecl& variable) {
  return llvm::any_of(variable.getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>(),
                      [](const auto* found) { return found->getAnnotation() == "reedcc.managed"; });
}

bool isInstantiatedDeviceVariable(const clang::VarDecl& variable) {
  const auto* constant = variable.getAttr<clang::CUDAConstantAttr>();
  return variable.getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition &&
         (variable.hasAttr<clang::CUDADeviceAttr>() || (constant && !constant->isImplicit()));
}

class FactWriter {
 public:
  explicit FactWriter(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        ast_(compiler.getASTContext()),
        generator_(internals::codeGeneratorOf(compiler)),
        module_(*generator_.GetModule()),
        context_(module_.getContext()) {}

  void write() {
    describeUnit();
    for (llvm::Function& function : module_)
      if (const auto* source = sourceOf<clang::FunctionDecl>(function)) describe(function, *source);
    // Describing a variable may add others.
    for (llvm::GlobalVariable* variable : llvm::to_vector(make_pointer_range(module_.globals())))
      if (const auto* source = sourceOf<clang::VarDecl>(*variable)) describe(*variable, *source);
    if (ast_.getLangOpts().CUDAIsDevice) describeClasses();
  }

 private:
  template <class Declaration>
  const Declaration* sourceOf(const llvm::GlobalValue& global) const {
    return llvm::dyn_cast_or_null<Declaration>(generator_.GetDeclForMangledName(global.getName()));
  }

  bool isRelocatable() const { return ast_.getLangOpts().GPURelocatableDeviceCode; }

  void describeUnit() const {
    llvm::NamedMDNode* entries = module_.getOrInsertNamedMetadata(fact::unit);
    const auto add = [&](auto... words) {
      entries->addOperand(llvm::MDNode::get(context_, {llvm::MDString::get(context_, words)...}));
    };
    add(fact::unitId, ast_.getCUIDHash());
    if (isRelocatable()) add(fact::relocatable);
    if (const auto& files = compiler_.getCodeGenOpts().LinkBitcodeFiles; !files.empty())
      add(fact::libdevice, files.front().Filename);
    for (const auto& [key, macro] :
         {std::pair{fact::localStubs, "__REEDCC_HAS_LOCAL_STUBS"},
          std::pair{fact::perThreadStream, "__CUDART_API_PER_THREAD_DEFAULT_STREAM"},
          std::pair{fact::fastTanh, "__REEDCC_HAS_FAST_TANH"}})
      if (compiler_.getPreprocessor().isMacroDefined(macro)) add(key);
  }

  void describe(llvm::Function& function, const clang::FunctionDecl& source) const {
    if (!source.hasAttr<clang::CUDAGlobalAttr>() || !source.getIdentifier()) return;
    function.addFnAttr(fact::kernel, source.getName());
    const clang::FunctionDecl* definition = source.getDefinition();
    if (!definition || !ast_.getLangOpts().CUDAIsDevice) return;
    for (auto [parameter, written] : llvm::zip(function.args(), definition->parameters()))
      if (parameter.hasByValAttr() && isConstThroughout(*written))
        parameter.addAttr(llvm::Attribute::get(context_, fact::constant));
  }

  void describe(llvm::GlobalVariable& variable, const clang::VarDecl& source) const {
    if (variable.isDeclaration() && isManaged(source)) variable.addAttribute(fact::managed);
    if (ast_.getLangOpts().CUDAIsDevice) {
      if (variable.isConstant() && source.getType().isConstant(ast_))
        variable.addAttribute(fact::constant);
      if (isInstantiatedDeviceVariable(source)) variable.addAttribute(fact::explicitlyInstantiated);
      return;
    }
    const clang::VarDecl* initialized = nullptr;
    if (!variable.hasInitializer() || !llvm::isa<llvm::UndefValue>(variable.getInitializer()) ||
        !source.getAnyInitializer(initialized) || !initialized->getType().isConstant(ast_))
      return;
    const clang::APValue* value = initialized->evaluateValue();
    if (!value || !value->hasValue()) return;
    llvm::Constant* bytes =
        internals::emitConstant(generator_, ast_, initialized->getType(), *value);
    variable.setMetadata(fact::initialValue,
                         llvm::MDNode::get(context_, llvm::ConstantAsMetadata::get(bytes)));
  }

  // Only another file can mind how a returned class is aligned.
  llvm::DenseSet<llvm::StructType*> classesInSignatures() const {
    llvm::DenseSet<llvm::StructType*> classes;
    const auto add = [&](llvm::Type* type) {
      auto* record = llvm::dyn_cast_or_null<llvm::StructType>(type);
      if (record && record->hasName()) classes.insert(record);
    };
    const auto collect = [&](const auto& signature) {
      for (unsigned index = 0; index < signature.arg_size(); ++index)
        add(signature.getParamByValType(index));
      if (isRelocatable()) add(signature.getFunctionType()->getReturnType());
    };
    for (const llvm::Function& function : module_) {
      if (function.getCallingConv() != llvm::CallingConv::PTX_Kernel) collect(function);
      for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) collect(*call);
    }
    return classes;
  }

  // Lowering a class costs time, so only those whose name fits are tried.
  std::vector<const clang::RecordDecl*> namesakesOf(
      const llvm::DenseSet<llvm::StructType*>& classes) const {
    llvm::StringSet<> names;
    for (const llvm::StructType* type : classes) names.insert(plainName(*type));
    std::vector<const clang::RecordDecl*> candidates;
    for (const clang::Type* type : ast_.getTypes()) {
      if (!llvm::isa<clang::RecordType>(type) || type->isDependentType() ||
          !type->isCanonicalUnqualified())
        continue;
      const clang::RecordDecl* record = type->getAsRecordDecl();
      if (record->isCompleteDefinition() && !record->isInvalidDecl() &&
          (isRelocatable() || !record->canPassInRegisters()) && names.contains(plainName(*record)))
        candidates.push_back(record);
    }
    return candidates;
  }

  void describeClasses() const {
    const llvm::DenseSet<llvm::StructType*> classes = classesInSignatures();
    if (classes.empty()) return;
    const auto number = [&](unsigned bits, uint64_t value) {
      return llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(context_, {bits, value}));
    };
    for (const clang::RecordDecl* record : namesakesOf(classes)) {
      const clang::QualType type = ast_.getCanonicalTagType(record);
      llvm::Type* lowered = clang::CodeGen::convertTypeForMemory(generator_.CGM(), type);
      if (!classes.contains(llvm::dyn_cast<llvm::StructType>(lowered))) continue;
      module_.getOrInsertNamedMetadata(fact::classes)
          ->addOperand(llvm::MDNode::get(
              context_, {llvm::ConstantAsMetadata::get(llvm::PoisonValue::get(lowered)),
                         number(1, !record->canPassInRegisters()),
                         number(64, ast_.getTypeAlignInChars(type).getQuantity())}));
    }
  }

  clang::CompilerInstance& compiler_;
  const clang::ASTContext& ast_;
  clang::CodeGenerator& generator_;
  llvm::Module& module_;
  llvm::LLVMContext& context_;
};

class RecordFacts final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>&) override {
    return compiler.getLangOpts().CUDA;
  }

  // clang calls this back as it sets up the passes, which is when the module is complete.
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    clang::CodeGenOptions& options = compiler.getCodeGenOpts();
    options.ClearASTBeforeBackend = false;
    options.PassBuilderCallbacks.emplace_back(
        [&compiler](llvm::PassBuilder&) { FactWriter(compiler).write(); });
    return std::make_unique<clang::ASTConsumer>();
  }
};

}  // namespace

Action makeRecordFactsAction() { return std::make_unique<RecordFacts>(); }

}  // namespace reedcc
