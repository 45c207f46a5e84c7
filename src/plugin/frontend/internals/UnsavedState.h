// The state of clang's Preprocessor, Sema and DiagnosticsEngine that ASTWriter leaves out of a
// precompiled header. Go through their members again for each new version of clang.
#pragma once

#include <clang/Sema/Sema.h>

namespace clang {
class ASTReader;
}

namespace reedcc::internals {

/// The pragma or attribute whose effect would be lost if the header ended here, or null.
const char* unsavedState(clang::Sema& sema);

/// The stacks of #pragma push_macro as text, and their return. The CUDA runtime leaves some open.
std::string describePushedMacros(const clang::Preprocessor& preprocessor);
void restorePushedMacros(clang::Preprocessor& preprocessor, llvm::StringRef description);

/// The same for the stack of #pragma diagnostic push, which Thrust leaves open.
std::string describePushedDiagnostics(const clang::DiagnosticsEngine& engine);
void restorePushedDiagnostics(clang::DiagnosticsEngine& engine, llvm::StringRef description);

/// clang reads the diagnostic pragmas of chained headers from the top down, so that those of an
/// upper one reach into the lower. This reads them in order, and must come before clang does.
void readDiagnosticPragmas(clang::ASTReader& reader, clang::DiagnosticsEngine& engine);

/// A header stores only the severities that pragmas gave. This spreads the others, which the
/// plugin sets after the header has been read, from the main file to the header's lines.
void spreadSeverities(clang::DiagnosticsEngine& engine);

/// Drops the instantiations that the headers ask for, without loading them.
void forgetPendingInstantiations(clang::ASTReader& reader);

/// Takes a variable's initializer away, with its value. The result puts them back.
std::function<void()> hideInitializer(clang::VarDecl& variable);

/// Keeps a macro of the command line, and any word of it, out of the header being written.
void leaveOutMacro(clang::Preprocessor& preprocessor, llvm::StringRef name);

}  // namespace reedcc::internals
