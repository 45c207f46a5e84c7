#pragma once

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/JSON.h>

#include <string>
#include <vector>

namespace reedcc::abi {

// Collects how this pass lays things out, in the form that the driver's abi/Survey.h reads:
// subjects (parameters, variables, named types), and a table of the types that they are made of.
class LayoutTable {
 public:
  explicit LayoutTable(clang::ASTContext& context);

  void addKernel(const clang::FunctionDecl& kernel);
  void addVariable(const clang::VarDecl& variable);
  void addType(const clang::TagDecl& type);
  void addAlias(const clang::TypedefNameDecl& alias);
  void addWithoutLayout(const clang::NamedDecl& declaration, const std::string& reason);

  // Reports a failure as a compile error.
  void write(const std::string& path);

 private:
  using Object = llvm::json::Object;

  Object& addSubject(const char* kind, std::string name, const clang::Decl& declaration);
  void setType(Object& subject, clang::QualType type);
  // `spelling` serves for a type that has no name of its own.
  size_t describe(clang::QualType type, const std::string& spelling = "");
  void describeRecord(const clang::CXXRecordDecl& record, const std::string& spelling,
                      Object& entry);
  void describeFields(const clang::CXXRecordDecl& record, uint64_t startBit,
                      const std::string& spelling, llvm::json::Array& members);
  void describePointees();
  void place(Object& entry, clang::SourceLocation location) const;
  std::string nameOf(const clang::NamedDecl& declaration) const;
  std::string spellingOf(clang::QualType type, const std::string& name) const;

  clang::ASTContext& context_;
  clang::PrintingPolicy policy_;
  std::vector<Object> subjects_;
  std::vector<Object> types_;
  llvm::DenseMap<const clang::Type*, size_t> indices_;
  std::vector<std::pair<size_t, clang::QualType>> pointers_;
};

// Whether a value of this type has a size in this pass. Instantiates nothing.
bool hasLayout(clang::QualType type);

// Whether the host can name this variable, and so copy its bytes.
bool isDeviceVariable(const clang::VarDecl& variable);

}  // namespace reedcc::abi
