// The dialect's own diagnostics. Each names a cause and the portable way to write the code.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include <map>
#include <string>

namespace reedcc {

/// Warnings go by nvcc's numbers, so that its pragmas and options can silence them.
enum class Warning {
  QualifiedMember = 427,
  BypassedInitialization = 546,
  MisplacedPragma = 607,
  UnknownAttribute = 1097,
  HostDeviceCall = 20011,
  SpaceOnDefaulted = 20012,
  RedeclaredSpace = 20040,
  ExternDefined = 20044,
  SharedConstructor = 20054,
  UnrollCount = 20168,
};

struct Advice {
  std::string cause;
  std::string fix;
};

class Reporter {
 public:
  explicit Reporter(clang::DiagnosticsEngine& engine);

  void warn(Warning warning, clang::SourceLocation where, const Advice& advice);
  /// A warning that nvcc doesn't give, which -Werror therefore leaves a warning.
  void caution(Warning warning, clang::SourceLocation where, const Advice& advice);
  void refuse(clang::SourceLocation where, const Advice& advice);
  void note(clang::SourceLocation where, const std::string& text);

  /// Does what `#pragma nv_diag_ACTION NAME` does, from `where` on; an invalid location stands
  /// for the command line. NAME is nvcc's number or tag. An unknown one changes nothing.
  void control(llvm::StringRef action, llvm::StringRef name, clang::SourceLocation where);

 private:
  clang::DiagnosticsEngine& engine_;
  std::map<Warning, unsigned> warnings_;
  unsigned error_;
  unsigned note_;
};

}  // namespace reedcc
