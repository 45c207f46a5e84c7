// Lets a rule overrule or reword one of clang's hard errors, or keep it back for a repair.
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
  using Observer = std::function<void(const clang::Diagnostic&)>;

  /// Puts a filter, which the engine owns, in front of the engine's consumer.
  static ErrorFilter& install(clang::DiagnosticsEngine& engine);

  void intercept(llvm::ArrayRef<unsigned> errors, const Handler& handler);

  /// Drops `warning` where `applies` says so. Elsewhere it is as the flags and pragmas have it.
  void excuse(unsigned warning, const Handler& applies);

  /// Shows these errors, or these notes to an error, to `observer` before the user sees the error.
  void observe(llvm::ArrayRef<unsigned> diagnostics, const Observer& observer);
  void observeAllErrors(Observer observer) { errorObservers_.push_back(std::move(observer)); }

  /// Keeps back the latest error and all that follows, until one of the next two is called.
  void withholdAll() { isWithholding_ = true; }
  void release();
  void discard();

  static std::string messageOf(const clang::Diagnostic& diagnostic);

 private:
  explicit ErrorFilter(clang::DiagnosticsEngine& engine);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic&) override;
  void pass(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic);
  void show(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic);
  void showWithheld();

  void BeginSourceFile(const clang::LangOptions& options, const clang::Preprocessor* pp) override {
    next_.BeginSourceFile(options, pp);
  }
  void EndSourceFile() override {
    release();
    next_.EndSourceFile();
  }
  void finish() override { next_.finish(); }

  clang::DiagnosticsEngine& engine_;
  clang::DiagnosticConsumer& next_;
  std::unique_ptr<clang::DiagnosticConsumer> ownedNext_;
  llvm::DenseMap<unsigned, Handler> handlers_;
  llvm::DenseMap<unsigned, llvm::SmallVector<Observer, 1>> observers_;
  std::vector<Observer> errorObservers_;

  std::vector<clang::StoredDiagnostic> withheld_;
  bool isWithholding_ = false;
  bool isFileRead_ = false;
  bool followsError_ = false;
  bool followsRepeat_ = false;
};

}  // namespace reedcc
