#include "frontend/internals/ErrorFilter.h"

#include "frontend/internals/ClangVersion.h"

namespace reedcc {

ErrorFilter::ErrorFilter(clang::DiagnosticsEngine& engine)
    : engine_(engine), next_(*engine.getClient()), ownedNext_(engine.takeClient()) {
  NumWarnings = next_.getNumWarnings();
  NumErrors = next_.getNumErrors();
}

ErrorFilter& ErrorFilter::install(clang::DiagnosticsEngine& engine) {
  auto* filter = new ErrorFilter(engine);
  engine.setClient(filter, /*ShouldOwnClient=*/true);
  return *filter;
}

void ErrorFilter::intercept(llvm::ArrayRef<unsigned> errors, const Handler& handler) {
  for (unsigned error : errors) {
    internals::require(handlers_.try_emplace(error, handler).second,
                       "only one rule intercepts diagnostic " + llvm::Twine(error));
    // The engine counts an error before any consumer sees it. A remark it doesn't count, and
    // neither -w nor a system header keeps one from arriving here.
    engine_.setSeverity(error, clang::diag::Severity::Remark, {});
  }
}

std::string ErrorFilter::messageOf(const clang::Diagnostic& diagnostic) {
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  return std::string(message);
}

void ErrorFilter::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                   const clang::Diagnostic& diagnostic) {
  const auto handler = handlers_.find(diagnostic.getID());
  if (handler == handlers_.end()) {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    next_.HandleDiagnostic(level, diagnostic);
    return;
  }
  // The error's notes are shown only if something is reported in its place.
  engine_.setLastDiagnosticIgnored(true);
  if (handler->second(diagnostic)) return;
  const unsigned error = engine_.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0");
  engine_.Report(diagnostic.getLocation(), error)
      << messageOf(diagnostic) << diagnostic.getFixItHints();
}

}  // namespace reedcc
