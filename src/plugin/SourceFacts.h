// What the passes must know of the source, and clang does not write into the IR. The front end
// records it there under these names, so that the passes need nothing but the module.
#pragma once

#include <llvm/IR/Metadata.h>
#include <llvm/IR/Module.h>

namespace reedcc::fact {

// Named metadata, which every CUDA module has. Each operand is !{!"key"} or !{!"key", !"value"}.
inline constexpr char unit[] = "reedcc.unit";
inline constexpr char unitId[] = "id";
inline constexpr char libdevice[] = "libdevice";
inline constexpr char relocatable[] = "relocatable";
inline constexpr char localStubs[] = "local-stubs";
inline constexpr char perThreadStream[] = "per-thread-stream";
inline constexpr char fastTanh[] = "fast-tanh";

// Named metadata, with !{%class poison, i1 passedByAddress, i64 alignment} for the classes in
// device functions' signatures.
inline constexpr char classes[] = "reedcc.classes";

// Named metadata of a host module under -G, with !{!"file", i32 line} for the last line of each
// kernel and device function.
inline constexpr char deviceFunctionEnds[] = "reedcc.device-function-ends";

// Of a kernel, its declaration or its host stub. The value is the unqualified name.
inline constexpr char kernel[] = "reedcc-kernel";
// Of a kernel's by-value parameter or a device variable that is const and has no mutable member.
inline constexpr char constant[] = "reedcc-const";
// Of a variable that is only declared. A definition has an annotation.
inline constexpr char managed[] = "reedcc-managed";
// Of a device variable that is an explicit instantiation.
inline constexpr char explicitlyInstantiated[] = "reedcc-instantiated";
// Metadata on the host's shadow of a const device variable: !{initial value}.
inline constexpr char initialValue[] = "reedcc.value";

inline std::optional<llvm::StringRef> lookUp(const llvm::Module& module, llvm::StringRef key) {
  const llvm::NamedMDNode* entries = module.getNamedMetadata(unit);
  if (entries == nullptr) return std::nullopt;
  for (const llvm::MDNode* entry : entries->operands()) {
    if (!entry->getOperand(0).equalsStr(key)) continue;
    if (entry->getNumOperands() == 1) return "";
    return llvm::cast<llvm::MDString>(entry->getOperand(1))->getString();
  }
  return std::nullopt;
}

inline bool holds(const llvm::Module& module, llvm::StringRef key) {
  return lookUp(module, key).has_value();
}

}  // namespace reedcc::fact
