// On the host, nvcc gives a kernel's launch stub the name of the kernel itself. clang's prefix
// would keep objects of the two compilers, and plain C++ that takes a kernel's address, from
// linking.
//
//   define void @_Z16__device_stub__kv() "reedcc-kernel"="k"  ->  define void @_Z1kv()
//
// No other host symbol has the kernel's name, and every file renames alike.
#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

constexpr llvm::StringLiteral stubPrefix = "__device_stub__";

// In a mangled name the prefix follows the identifier's length, and that may follow digits which
// end the name of a namespace.
std::string withoutStubPrefix(llvm::StringRef symbol, llvm::StringRef identifier) {
  if (symbol.consume_front(stubPrefix)) return symbol.str();
  const std::string mangled =
      std::to_string(stubPrefix.size() + identifier.size()) + (stubPrefix + identifier).str();
  const auto [before, after] = symbol.split(mangled);
  if (before.size() == symbol.size()) return symbol.str();
  return (before + llvm::Twine(identifier.size()) + identifier + after).str();
}

}  // namespace

void nameHostStubs(llvm::Module& module, Changes& changes) {
  // Two files may compile one kernel template for different GPUs or under different flags.
  const bool localStubs =
      !fact::holds(module, fact::relocatable) && fact::holds(module, fact::localStubs);
  for (llvm::Function& stub : module) {
    if (!stub.getName().contains(stubPrefix)) continue;
    const llvm::StringRef identifier = stub.getFnAttribute(fact::kernel).getValueAsString();
    if (identifier.empty()) continue;
    const std::string name = withoutStubPrefix(stub.getName(), identifier);
    if (module.getNamedValue(name)) continue;
    stub.setName(name);
    changes.record(stub, "named as its kernel");
    if (localStubs && stub.hasLinkOnceLinkage()) {
      stub.setLinkage(llvm::GlobalValue::InternalLinkage);
      stub.setComdat(nullptr);
    } else if (const llvm::Comdat* old = stub.getComdat()) {
      llvm::Comdat* renamed = module.getOrInsertComdat(name);
      renamed->setSelectionKind(old->getSelectionKind());
      stub.setComdat(renamed);
    }
  }
}

// With per-thread default streams the toolkit's macros rename every call but those in the stubs:
//
//   call @cudaLaunchKernel(…)  ->  call @cudaLaunchKernel_ptsz(…)
void launchInPerThreadStream(llvm::Module& module, Changes& changes) {
  llvm::Function* launch = module.getFunction("cudaLaunchKernel");
  if (!launch || !fact::holds(module, fact::perThreadStream)) return;
  changes.record(*launch, "uses the per-thread stream");
  launch->replaceAllUsesWith(
      module.getOrInsertFunction("cudaLaunchKernel_ptsz", launch->getFunctionType()).getCallee());
}

}  // namespace reedcc
