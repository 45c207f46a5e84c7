// What the passes must know of the source, and clang does not write into the IR.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Constant.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/Support/Alignment.h>

namespace reedcc {

struct RecordFacts {
  bool passedByAddress = false;  // It has a copy constructor or destructor of its own.
  llvm::Align alignment;
};

class SourceFacts {
 public:
  // Set by the front end while it compiles a CUDA source.
  static inline const SourceFacts* current = nullptr;

  virtual ~SourceFacts() = default;

  virtual bool isRelocatable() const = 0;
  virtual bool isDefined(llvm::StringRef macro) const = 0;
  virtual llvm::StringRef unitId() const = 0;
  virtual llvm::StringRef libdevicePath() const = 0;
  // The unqualified name of the kernel behind a symbol; empty for anything else.
  virtual llvm::StringRef kernelIdentifier(llvm::StringRef symbol) const = 0;
  virtual bool hasAnnotation(llvm::StringRef symbol, llvm::StringRef annotation) const = 0;
  virtual bool isConstParameter(llvm::StringRef function, unsigned index) const = 0;
  virtual bool isExplicitlyInstantiated(llvm::StringRef deviceVariable) const = 0;
  // The initial value of a const variable; null for anything else.
  virtual llvm::Constant* constantValue(llvm::StringRef symbol) const = 0;
  // Fills in the entry of each key that stands for a class of the source.
  virtual void describe(llvm::DenseMap<llvm::StructType*, RecordFacts>& records) const = 0;
};

}  // namespace reedcc
