// PTX allows only ASCII in names, so nvcc escapes the other characters.
//
//   @größe = global i32 0            ->  @gr_u00f6_u00dfe = global i32 0
//   __cudaRegisterVar(…, "größe")    ->  __cudaRegisterVar(…, "gr_u00f6_u00dfe")
//
// Both sides and every file apply the same function, so names that matched still do.
#include "passes/semantics/AsciiNames.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/ItaniumDemangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

namespace demangle = llvm::itanium_demangle;

std::string escaped(llvm::StringRef text) {
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(text, units);
  std::string ascii;
  for (const llvm::UTF16 unit : units)
    ascii += unit < 0x80 ? std::string(1, char(unit)) : llvm::formatv("_u{0:x-4}", unit).str();
  return ascii;
}

// The demangler's allocator, which thereby sees each identifier of a mangled name.
struct IdentifierCollector {
  template <class Kind, class... Arguments>
  Kind* makeNode(Arguments&&... arguments) {
    auto* node = new (memory) Kind(std::forward<Arguments>(arguments)...);
    if constexpr (std::is_same_v<Kind, demangle::NameType>) {
      if (!llvm::isASCII(node->getName())) beyondAscii[node->getName().data()] = node->getName();
    }
    return node;
  }
  void* allocateNodeArray(size_t size) { return memory.Allocate<demangle::Node*>(size); }

  llvm::BumpPtrAllocator memory;
  std::map<const char*, llvm::StringRef> beyondAscii;
};

}  // namespace

// In a mangled name each identifier follows its length, which changes with it.
std::string asciiName(llvm::StringRef name) {
  demangle::ManglingParser<IdentifierCollector> parser(name.begin(), name.end());
  if (name.starts_with("_Z")) parser.parse();
  std::string result = name.str();
  for (const auto& [start, identifier] : llvm::reverse(parser.ASTAllocator.beyondAscii)) {
    const size_t digits = std::to_string(identifier.size()).size();
    const std::string ascii = escaped(identifier);
    result.replace(start - name.begin() - digits, digits + identifier.size(),
                   std::to_string(ascii.size()) + ascii);
  }
  return escaped(result);
}

void spellNamesInAscii(llvm::Module& module, Changes& changes) {
  for (llvm::GlobalValue& value : module.global_values()) {
    if (llvm::isASCII(value.getName())) continue;
    value.setName(asciiName(value.getName()));
    changes.record(value, "renamed");
  }
}

void registerAsciiNames(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (!function.getName().starts_with("__cudaRegister")) continue;
    for (llvm::User* user : function.users()) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(user);
      if (!call) continue;
      for (llvm::Use& argument : call->args()) {
        // A new constant, since a literal of the program's may share the old one.
        llvm::StringRef name;
        const auto* text = llvm::dyn_cast<llvm::GlobalVariable>(argument.get());
        if (!text || !text->hasPrivateLinkage() || !llvm::getConstantStringInfo(text, name) ||
            llvm::isASCII(name))
          continue;
        changes.record(*call, "registered " + name + " in ASCII");
        argument.set(llvm::IRBuilder<>(call).CreateGlobalString(asciiName(name)));
      }
    }
  }
}

}  // namespace reedcc
