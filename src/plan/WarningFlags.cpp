#include "plan/WarningFlags.h"

namespace reedcc {
namespace {

Words asWarningFlags(std::string_view groups) {
  Words flags;
  for (const std::string& group : split(groups, ' ')) flags.push_back("-W" + group);
  return flags;
}

}  // namespace

Words defaultWarnings(Side side) {
  Words flags = asWarningFlags(
      "no-everything "
      // The preprocessor.
      "#pragma-messages #warnings builtin-macro-redefined extra-tokens implicitly-unsigned-literal "
      "invalid-pp-token literal-range macro-redefined multichar unknown-escape-sequence "
      // What the source or a pass asks for.
      "attribute-warning backend-plugin deprecated-declarations inline-asm unused-result "
      "user-defined-warnings "
      // Likely faults.
      "array-bounds constant-conversion delete-incomplete division-by-zero "
      "format-extra-args format-insufficient-args implicit-function-declaration "
      "incompatible-pointer-types int-conversion integer-overflow invalid-offsetof null-conversion "
      "return-stack-address return-type no-return-type-c-linkage shift-count-negative "
      "shift-count-overflow "
      "sizeof-array-argument undefined-inline undefined-internal unused-comparison varargs "
      "writable-strings "
      // Errors in clang, of which nvcc only warns.
      "address-of-temporary no-error=address-of-temporary c++11-narrowing no-error=c++11-narrowing "
      "no-c++11-narrowing-const-reference increment-bool no-error=increment-bool non-pod-varargs "
      "no-error=non-pod-varargs register no-error=register reserved-user-defined-literal "
      "no-error=reserved-user-defined-literal no-error=return-mismatch "
      "no-error=implicit-function-declaration no-error=incompatible-pointer-types "
      "no-error=int-conversion");
  // Of a format in host code, nvcc only counts the arguments.
  if (side == Side::Device)
    append(flags, asWarningFlags("format no-format-security no-format-zero-length no-nonnull"));
  return flags;
}

// nvcc hands GCC its own printing of the source, so nothing is said of parentheses, indentation or
// the order of initializers. For GCC, `total += x` uses the variable, and for clang it doesn't.
Words translateWarningFlag(const std::string& flag) {
  if (flag == "-Wall")
    return asWarningFlags(
        "bool-operation char-subscripts comment delete-non-virtual-dtor format no-format-security "
        "infinite-recursion "
        "mismatched-new-delete nonnull sign-compare sizeof-pointer-div sizeof-pointer-memaccess "
        "switch uninitialized no-sometimes-uninitialized no-uninitialized-const-pointer "
        "no-uninitialized-const-reference unsequenced unused-function "
        "no-unneeded-internal-declaration unused-label unused-value "
        "no-unevaluated-expression unused-variable no-unused-const-variable");
  if (flag == "-Wextra" || flag == "-W")
    return asWarningFlags("ignored-qualifiers missing-field-initializers unused-parameter");
  // clang's own also warns of every change of sign.
  if (flag == "-Wconversion")
    return asWarningFlags("shorten-64-to-32 implicit-int-conversion float-conversion");
  if (flag == "-Wextra-semi") return {flag, "-Wno-c++98-compat-extra-semi"};
  // GCC takes a comment for the mark, and clang doesn't.
  if (flag.starts_with("-Wimplicit-fallthrough")) return {};
  return {flag};
}

}  // namespace reedcc
