#include "frontend/Reporter.h"

namespace reedcc {
namespace {

using clang::diag::Severity;

struct OwnWarning {
  Warning warning;
  /// nvcc's other numbers and tags for the same thing.
  const char* aliases;
};

constexpr OwnWarning ownWarnings[] = {
    {Warning::QualifiedMember, "qualified_name_not_allowed qualifier_in_member_declaration"},
    {Warning::BypassedInitialization, "branch_past_initialization"},
    {Warning::MisplacedPragma, "609 pragma_must_precede_statement pragma_may_not_be_used_here"},
    {Warning::UnknownAttribute, "unrecognized_attribute"},
    {Warning::HostDeviceCall, "20013 20014 20015"},
    {Warning::SpaceOnDefaulted, "esa_on_defaulted_function_ignored"},
    {Warning::RedeclaredSpace, "20035 20036 20037 20038 20039"},
    {Warning::ExternDefined, "extern_entity_treated_as_static"},
    {Warning::SharedConstructor, "static_var_with_dynamic_init"},
    {Warning::UnrollCount, "20169 20170"},
};

/// nvcc's warnings that clang gives too.
struct SharedWarning {
  const char* names;
  const char* clangGroups;
};

constexpr SharedWarning sharedWarnings[] = {
    {"39 179 divide_by_zero", "division-by-zero"},
    {"61 integer_overflow", "integer-overflow"},
    {"62 63 negative_shift_count shift_count_too_large",
     "shift-count-negative shift-count-overflow"},
    {"68 69 integer_sign_change integer_truncated", "constant-conversion"},
    {"117 940 no_value_returned_in_non_void_function implicit_return_from_non_void_function",
     "return-type"},
    {"161 unrecognized_pragma", "unknown-pragmas"},
    {"174 expr_has_no_effect", "unused-value"},
    {"175 subscript_out_of_range", "array-bounds"},
    {"177 declared_but_not_referenced",
     "unused-variable unused-function unused-label unused-local-typedef"},
    {"181 printf_arg_mismatch", "format"},
    {"186 unsigned_compare_with_zero", "tautological-compare"},
    {"187 assign_where_compare_meant", "parentheses"},
    {"549 used_before_set", "uninitialized"},
    {"550 set_but_not_used", "unused-but-set-variable"},
    {"611 997 partial_override virtual_function_decl_hidden", "overloaded-virtual"},
    {"815 useless_type_qualifier_on_return_type", "ignored-qualifiers"},
    {"1215 1444 deprecated_entity deprecated_entity_with_custom_message",
     "deprecated-declarations"},
    {"1427 offset_in_non_POD_nonstandard", "invalid-offsetof"},
    {"2361 narrowing_conversion", "c++11-narrowing"},
    {"2464 deprecated_string_conv", "writable-strings"},
    {"2809 nodiscard_routine", "unused-result"},
};

bool lists(llvm::StringRef words, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

std::string text(const Advice& advice) {
  return advice.fix.empty() ? advice.cause : advice.cause + "; " + advice.fix;
}

}  // namespace

// A precompiled header stores pragmas by diagnostic ID, so every ID is made here, in one order.
Reporter::Reporter(clang::DiagnosticsEngine& engine)
    : engine_(engine),
      error_(engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")),
      note_(engine.getCustomDiagID(clang::DiagnosticsEngine::Note, "%0")) {
  for (const OwnWarning& own : ownWarnings) {
    const std::string format = "%0 [#" + std::to_string(static_cast<int>(own.warning)) + "]";
    warnings_[own.warning] = engine.getDiagnosticIDs()->getCustomDiagID(
        {Severity::Warning, format, clang::DiagnosticIDs::CLASS_WARNING,
         /*ShowInSystemHeader=*/false, /*ShowInSystemMacro=*/true});
  }
}

void Reporter::warn(Warning warning, clang::SourceLocation where, const Advice& advice) {
  // Clang applies neither -w nor -Werror to a plugin's warnings.
  if (engine_.getWarningsAsErrors() && !engine_.getIgnoreAllWarnings() &&
      !engine_.isIgnored(warnings_.at(warning), where))
    return refuse(where, advice);
  caution(warning, where, advice);
}

void Reporter::caution(Warning warning, clang::SourceLocation where, const Advice& advice) {
  if (engine_.getIgnoreAllWarnings()) return engine_.setLastDiagnosticIgnored(true);
  engine_.Report(where, warnings_.at(warning)) << text(advice);
}

void Reporter::refuse(clang::SourceLocation where, const Advice& advice) {
  engine_.Report(where, error_) << text(advice);
}

void Reporter::note(clang::SourceLocation where, const std::string& text) {
  engine_.Report(where, note_) << text;
}

void Reporter::control(llvm::StringRef action, llvm::StringRef name, clang::SourceLocation where) {
  if (!lists("suppress warning error default once", action)) return;
  const clang::DiagnosticIDs& ids = *engine_.getDiagnosticIDs();
  llvm::SmallVector<clang::diag::kind> affected;
  for (const OwnWarning& own : ownWarnings) {
    if (name == std::to_string(static_cast<int>(own.warning)) || lists(own.aliases, name))
      affected.push_back(warnings_.at(own.warning));
  }
  for (const SharedWarning& shared : sharedWarnings) {
    if (!lists(shared.names, name)) continue;
    for (llvm::StringRef group : llvm::split(shared.clangGroups, ' '))
      ids.getDiagnosticsInGroup(clang::diag::Flavor::WarningOrError, group, affected);
  }
  for (clang::diag::kind id : affected) {
    const Severity usual = std::min(ids.getDefaultMapping(id).getSeverity(), Severity::Warning);
    engine_.setSeverity(id,
                        action == "suppress"  ? Severity::Ignored
                        : action == "error"   ? Severity::Error
                        : action == "default" ? usual
                                              : Severity::Warning,
                        where);
  }
}

}  // namespace reedcc
