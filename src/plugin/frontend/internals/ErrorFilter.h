// Lets a rule overrule or reword one of clang's hard errors.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include <functional>
#include <memory>

namespace reedcc {

class ErrorFilter final : public clang::DiagnosticConsumer {
 public:
  /// Returns whether it has dealt with the error. If not, the error stands as clang words it.
  /// Clang has its own idea of how to go on after each error: a handler that reports none must
  /// know that what clang does next is right.
  using Handler = std::function<bool(const clang::Diagnostic&)>;

  /// Puts a filter, which the engine owns, in front of the engine's consumer.
  static ErrorFilter& install(clang::DiagnosticsEngine& engine);

  void intercept(llvm::ArrayRef<unsigned> errors, const Handler& handler);

  static std::string messageOf(const clang::Diagnostic& diagnostic);

 private:
  explicit ErrorFilter(clang::DiagnosticsEngine& engine);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic&) override;
  void BeginSourceFile(const clang::LangOptions& options, const clang::Preprocessor* pp) override {
    next_.BeginSourceFile(options, pp);
  }
  void EndSourceFile() override { next_.EndSourceFile(); }
  void finish() override { next_.finish(); }

  clang::DiagnosticsEngine& engine_;
  clang::DiagnosticConsumer& next_;
  std::unique_ptr<clang::DiagnosticConsumer> ownedNext_;
  llvm::DenseMap<unsigned, Handler> handlers_;
};

}  // namespace reedcc
