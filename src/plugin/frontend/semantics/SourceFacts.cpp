// Answers the passes' questions about the source from clang's syntax tree and code generator.
#include "SourceFacts.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/GlobalVariable.h>

// clang exports these parts of its code generator, but installs no header for them.
extern "C" const void* const backendConsumerVtable[] asm("_ZTVN5clang15BackendConsumerE");
extern "C" clang::CodeGenerator* codeGeneratorOf(clang::ASTConsumer*) asm(
    "_ZN5clang15BackendConsumer16getCodeGeneratorEv");
struct ConstantAddress {
  llvm::PointerIntPair<llvm::Value*, 1, bool> pointer;
  llvm::Type* elementType;
  clang::CharUnits alignment;
};
ConstantAddress
emitConstant(clang::CodeGen::CodeGenModule*, const clang::UnnamedGlobalConstantDecl*) asm(
    "_ZN5clang7CodeGen13CodeGenModule34GetAddrOfUnnamedGlobalConstantDeclEPKNS_"
    "25UnnamedGlobalConstantDeclE");

namespace reedcc {
namespace {

struct ConsumerList : clang::MultiplexConsumer {
  static auto& of(clang::ASTConsumer& consumer) {
    return static_cast<MultiplexConsumer&>(consumer).*&ConsumerList::Consumers;
  }
};

clang::CodeGenerator* findCodeGenerator(clang::CompilerInstance& compiler) {
  const void* const firstVirtualFunction = &backendConsumerVtable[2];
  for (const auto& consumer : ConsumerList::of(compiler.getASTConsumer())) {
    if (*reinterpret_cast<const void* const*>(consumer.get()) == firstVirtualFunction)
      return codeGeneratorOf(consumer.get());
  }
  return nullptr;
}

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

class FactsFromClang final : public clang::ASTConsumer, public SourceFacts {
 public:
  explicit FactsFromClang(clang::CompilerInstance& compiler) : compiler_(compiler) {
    compiler.getCodeGenOpts().ClearASTBeforeBackend = false;
  }

  ~FactsFromClang() override { current = nullptr; }

 private:
  void HandleTranslationUnit(clang::ASTContext&) override {
    generator_ = findCodeGenerator(compiler_);
    if (generator_ && compiler_.getLangOpts().CUDA) current = this;
  }

  bool isRelocatable() const override { return compiler_.getLangOpts().GPURelocatableDeviceCode; }

  bool isDefined(llvm::StringRef macro) const override {
    return compiler_.getPreprocessor().isMacroDefined(macro);
  }

  llvm::StringRef unitId() const override { return compiler_.getASTContext().getCUIDHash(); }

  llvm::StringRef libdevicePath() const override {
    const auto& files = compiler_.getCodeGenOpts().LinkBitcodeFiles;
    return files.empty() ? llvm::StringRef() : files.front().Filename;
  }

  llvm::StringRef kernelIdentifier(llvm::StringRef symbol) const override {
    const clang::Decl* declaration = generator_->GetDeclForMangledName(symbol);
    if (!declaration || !declaration->hasAttr<clang::CUDAGlobalAttr>()) return {};
    const clang::IdentifierInfo* name = llvm::cast<clang::NamedDecl>(declaration)->getIdentifier();
    return name ? name->getName() : "";
  }

  bool hasAnnotation(llvm::StringRef symbol, llvm::StringRef annotation) const override {
    const clang::Decl* declaration = generator_->GetDeclForMangledName(symbol);
    return declaration &&
           llvm::any_of(declaration->getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>(),
                        [&](const auto* found) { return found->getAnnotation() == annotation; });
  }

  bool isConstParameter(llvm::StringRef symbol, unsigned index) const override {
    const auto* function =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(generator_->GetDeclForMangledName(symbol));
    if (!function || !function->isDefined(function) || index >= function->getNumParams())
      return false;
    const clang::QualType type = function->getParamDecl(index)->getType();
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return type.isConstQualified() && !(record && record->hasMutableFields());
  }

  bool isExplicitlyInstantiated(llvm::StringRef deviceVariable) const override {
    const auto* variable =
        llvm::dyn_cast_or_null<clang::VarDecl>(generator_->GetDeclForMangledName(deviceVariable));
    if (!variable ||
        variable->getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDefinition)
      return false;
    const auto* constant = variable->getAttr<clang::CUDAConstantAttr>();
    return variable->hasAttr<clang::CUDADeviceAttr>() || (constant && !constant->isImplicit());
  }

  llvm::Constant* constantValue(llvm::StringRef symbol) const override {
    const clang::ASTContext& context = compiler_.getASTContext();
    const auto* variable =
        llvm::dyn_cast_or_null<clang::VarDecl>(generator_->GetDeclForMangledName(symbol));
    if (!variable || !variable->getAnyInitializer(variable) ||
        !variable->getType().isConstant(context))
      return nullptr;
    const clang::APValue* value = variable->evaluateValue();
    if (!value || !value->hasValue()) return nullptr;
    const ConstantAddress address = emitConstant(
        &generator_->CGM(), context.getUnnamedGlobalConstantDecl(variable->getType(), *value));
    // The holder stays, since clang hands it out again for an equal value, but is not emitted.
    auto* holder = llvm::cast<llvm::GlobalVariable>(address.pointer.getPointer());
    holder->setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
    return holder->getInitializer();
  }

  void describe(llvm::DenseMap<llvm::StructType*, RecordFacts>& records) const override {
    if (records.empty()) return;
    llvm::StringSet<> names;
    for (const auto& entry : records) names.insert(plainName(*entry.first));

    // Lowering a class costs time, so only those whose name fits are tried. It may add types.
    const clang::ASTContext& context = compiler_.getASTContext();
    std::vector<const clang::RecordDecl*> candidates;
    for (const clang::Type* type : context.getTypes()) {
      if (!llvm::isa<clang::RecordType>(type) || type->isDependentType() ||
          !type->isCanonicalUnqualified())
        continue;
      const clang::RecordDecl* record = type->getAsRecordDecl();
      if (record->isCompleteDefinition() && !record->isInvalidDecl() &&
          (isRelocatable() || !record->canPassInRegisters()) && names.contains(plainName(*record)))
        candidates.push_back(record);
    }
    for (const clang::RecordDecl* record : candidates) {
      const clang::QualType type = context.getCanonicalTagType(record);
      const auto entry = records.find(llvm::dyn_cast<llvm::StructType>(
          clang::CodeGen::convertTypeForMemory(generator_->CGM(), type)));
      if (entry == records.end()) continue;
      entry->second = {.passedByAddress = !record->canPassInRegisters(),
                       .alignment = context.getTypeAlignInChars(type).getAsAlign()};
    }
  }

  clang::CompilerInstance& compiler_;
  clang::CodeGenerator* generator_ = nullptr;
};

class ProvideFacts final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<FactsFromClang>(compiler);
  }
};

const clang::FrontendPluginRegistry::Add<ProvideFacts> registerProvideFacts(
    "reedcc_source_facts", "let the passes ask about the source");

}  // namespace
}  // namespace reedcc
