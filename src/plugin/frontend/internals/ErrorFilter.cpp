#include "frontend/internals/ErrorFilter.h"

#include <llvm/ADT/StringSet.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

// When a file is compiled again, its first messages have been shown already.
llvm::StringSet<> shownEarlier;
llvm::StringSet<> shownNow;

}  // namespace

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

void ErrorFilter::excuse(unsigned warning, const Handler& applies) {
  if (engine_.getDiagnosticLevel(warning, {}) >= Level::Error)
    intercept({warning}, applies);
  else
    handlers_[warning] = applies;
}

void ErrorFilter::observe(llvm::ArrayRef<unsigned> diagnostics, const Observer& observer) {
  for (unsigned diagnostic : diagnostics) observers_[diagnostic].push_back(observer);
}

std::string ErrorFilter::messageOf(const clang::Diagnostic& diagnostic) {
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  return std::string(message);
}

void ErrorFilter::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                   const clang::Diagnostic& diagnostic) {
  const auto handler = handlers_.find(diagnostic.getID());
  if (handler == handlers_.end() || level >= Level::Error) return pass(level, diagnostic);
  // The error's notes are shown only if something is reported in its place.
  engine_.setLastDiagnosticIgnored(true);
  if (handler->second(diagnostic)) return;
  if (level == Level::Warning) {
    engine_.setLastDiagnosticIgnored(false);
    return pass(level, diagnostic);
  }
  const unsigned error = engine_.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0");
  engine_.Report(diagnostic.getLocation(), error)
      << messageOf(diagnostic) << diagnostic.getFixItHints();
  if (isFileRead_) return;
  for (const Observer& observer : observers_.lookup(diagnostic.getID())) observer(diagnostic);
}

// An error waits for its notes, since one of them may lead to a repair.
void ErrorFilter::pass(Level level, const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  if (isFileRead_) return show(level, diagnostic);
  if (level != Level::Note) {
    if (!isWithholding_) showWithheld();
    followsError_ = level >= Level::Error;
  }
  if (!followsError_ && !isWithholding_) return show(level, diagnostic);
  withheld_.emplace_back(level, diagnostic);
  if (!followsError_) return;
  for (const Observer& observer : observers_.lookup(diagnostic.getID())) observer(diagnostic);
  if (level == Level::Note) return;
  for (const Observer& observer : errorObservers_) observer(diagnostic);
}

void ErrorFilter::show(Level level, const clang::Diagnostic& diagnostic) {
  if (level != Level::Note) {
    std::string text = messageOf(diagnostic);
    if (diagnostic.hasSourceManager())
      text += diagnostic.getLocation().printToString(diagnostic.getSourceManager());
    followsRepeat_ = shownEarlier.contains(text);
    shownNow.insert(text);
  }
  if (!followsRepeat_) next_.HandleDiagnostic(level, diagnostic);
}

void ErrorFilter::showWithheld() {
  for (const clang::StoredDiagnostic& stored : std::exchange(withheld_, {})) {
    clang::DiagnosticStorage storage;
    llvm::append_range(storage.DiagRanges, stored.getRanges());
    llvm::append_range(storage.FixItHints, stored.getFixIts());
    show(stored.getLevel(),
         {&engine_, stored.getLocation(), stored.getID(), storage, stored.getMessage()});
  }
}

void ErrorFilter::release() {
  isFileRead_ = true;
  showWithheld();
}

void ErrorFilter::discard() {
  isFileRead_ = true;
  withheld_.clear();
  shownEarlier = shownNow;
}

}  // namespace reedcc
