#include "frontend/internals/CodeGeneration.h"

#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/GlobalVariable.h>

#include "frontend/internals/ClangVersion.h"

// clang exports these parts of its code generator, but installs no header for them.
extern "C" const void* const backendConsumerVtable[] asm("_ZTVN5clang15BackendConsumerE");
extern "C" clang::CodeGenerator* getCodeGenerator(clang::ASTConsumer*) asm(
    "_ZN5clang15BackendConsumer16getCodeGeneratorEv");
struct ConstantAddress {
  llvm::PointerIntPair<llvm::Value*, 1, bool> pointer;
  llvm::Type* elementType;
  clang::CharUnits alignment;
};
ConstantAddress
addressOfConstant(clang::CodeGen::CodeGenModule*, const clang::UnnamedGlobalConstantDecl*) asm(
    "_ZN5clang7CodeGen13CodeGenModule34GetAddrOfUnnamedGlobalConstantDeclEPKNS_"
    "25UnnamedGlobalConstantDeclE");

namespace reedcc::internals {
namespace {

struct ConsumerList : clang::MultiplexConsumer {
  static auto& of(clang::ASTConsumer& consumer) {
    return static_cast<MultiplexConsumer&>(consumer).*&ConsumerList::Consumers;
  }
};

}  // namespace

std::unique_ptr<clang::ASTConsumer>* placeOfBackEnd(clang::CompilerInstance& compiler) {
  auto& consumers = ConsumerList::of(compiler.getASTConsumer());
  const auto backEnd = llvm::find_if(consumers, [](const auto& consumer) {
    const void* const firstVirtualFunction = &backendConsumerVtable[2];
    return *reinterpret_cast<const void* const*>(consumer.get()) == firstVirtualFunction;
  });
  return backEnd == consumers.end() ? nullptr : &*backEnd;
}

clang::CodeGenerator& codeGeneratorOf(clang::CompilerInstance& compiler) {
  const auto* backEnd = placeOfBackEnd(compiler);
  require(backEnd != nullptr, "the back end stands beside the plugins' consumers");
  return *getCodeGenerator(backEnd->get());
}

llvm::Constant* emitConstant(clang::CodeGenerator& generator, const clang::ASTContext& ast,
                             clang::QualType type, const clang::APValue& value) {
  const ConstantAddress address =
      addressOfConstant(&generator.CGM(), ast.getUnnamedGlobalConstantDecl(type, value));
  auto* holder = llvm::dyn_cast_or_null<llvm::GlobalVariable>(address.pointer.getPointer());
  require(holder && holder->hasInitializer(), "an unnamed constant becomes a global variable");
  // The holder stays, since clang hands it out again for an equal value, but is not emitted.
  holder->setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
  return holder->getInitializer();
}

}  // namespace reedcc::internals
