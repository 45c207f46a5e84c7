#include "options/Instrumentation.h"

#include <algorithm>

namespace reedcc {
namespace {

bool hasFlag(const Words& flags, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(flags, [&](auto& flag) { return startsWithAny(flag, prefixes); });
}

bool isSanitizerOptionOfClang(const std::string& flag) {
  return startsWithAny(flag, {"-fsanitize-", "-fno-sanitize-"}) &&
         !startsWithAny(flag.substr(flag.find("sanitize-")),
                        {"sanitize-recover", "sanitize-undefined-trap-on-error",
                         "sanitize-address-use-after-scope", "sanitize-sections"});
}

}  // namespace

bool countsArcs(const Words& flags) {
  return hasFlag(flags, {"--coverage", "-coverage", "-fprofile-arcs", "-fprofile-generate"});
}

bool writesCoverageNotes(const Words& flags) {
  return hasFlag(flags, {"--coverage", "-coverage", "-ftest-coverage"});
}

bool usesGccProfile(const std::string& flag) {
  return flag.starts_with("-fprofile-use") && !flag.ends_with(".profdata");
}

Words sanitizersIn(const Words& flags) {
  constexpr std::string_view prefix = "-fsanitize=";
  Words names;
  for (const std::string& flag : flags)
    if (flag.starts_with(prefix)) append(names, split(flag.substr(prefix.size()), ','));
  return names;
}

bool suitsGccRuntimes(const Words& flags) {
  const Words sanitizers = sanitizersIn(flags);
  const bool onlyClangs =
      hasFlag(flags, {"-fprofile-instr-", "-fcoverage-mapping", "-stdlib=libc++", "-shared-libsan",
                      "-static-libsan"}) ||
      hasFlag(sanitizers,
              {"memory", "fuzzer", "cfi", "dataflow", "function", "implicit-", "local-bounds",
               "nullability", "numerical", "realtime", "safe-stack", "type", "unsigned-"}) ||
      contains(sanitizers, "integer") || std::ranges::any_of(flags, isSanitizerOptionOfClang);
  return !onlyClangs && (countsArcs(flags) || writesCoverageNotes(flags) || !sanitizers.empty() ||
                         std::ranges::any_of(flags, usesGccProfile));
}

}  // namespace reedcc
