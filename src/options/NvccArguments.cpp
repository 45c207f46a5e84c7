#include "options/NvccArguments.h"

#include <algorithm>

#include "options/ArgumentReader.h"
#include "support/Error.h"

namespace reedcc {
namespace {

bool hasOption(const Words& arguments, const std::string& shortName) {
  return contains(arguments, shortName) || contains(arguments, "-" + shortName);
}

// sccache takes reedcc for clang, and adds these. Line numbers shape the object, so -P is not
// obeyed.
bool isFromLauncher(const std::string& word) {
  return word == "-P" || word == "-fminimize-whitespace" || word == "-fcolor-diagnostics" ||
         word == "-fdiagnostics-color=always";
}

// A compiler answers these and compiles nothing.
bool isQuestion(const std::string& hostFlag) {
  return contains(Words{"--version", "--help", "-dumpversion", "-dumpfullversion", "-dumpmachine"},
                  hostFlag) ||
         startsWithAny(hostFlag, {"-print-", "--print-"});
}

Error unknownOption(const std::string& word) {
  std::string fix = "the nearest option is " + nearestOption(word);
  if (startsWithAny(word, {"-f", "-W", "-m", "-pthread", "-g", "-pedantic", "-static"}))
    fix += "; a flag for the host compiler goes behind -Xcompiler";
  return {.cause = "unknown option " + word, .fix = fix};
}

InputKind kindOfInput(const std::string& path, const std::string& language) {
  const auto byEnding = kindOfFile(path);
  if (byEnding == InputKind::Binary) return InputKind::Binary;
  if (language == "cu" || language == "cuda") return InputKind::Cuda;
  if (!language.empty()) return language == "c" ? InputKind::C : InputKind::Cxx;
  if (!byEnding)
    throw Error{.cause = "cannot tell from its name what kind of file " + path + " is",
                .fix = "name its language with -x cu, -x c++ or -x c"};
  return *byEnding;
}

}  // namespace

Request parseNvccArguments(const Words& arguments) {
  const bool toCompiler = hasOption(arguments, "-forward-unknown-to-host-compiler") ||
                          hasOption(arguments, "-forward-unknown-opts");
  const bool toLinker = hasOption(arguments, "-forward-unknown-to-host-linker");
  ArgumentReader reader(arguments);
  Request& request = reader.request;
  while (!reader.atEnd()) {
    const std::string& word = reader.take();
    if (word.empty() || isFromLauncher(word)) continue;
    if (word == "-" || !word.starts_with('-')) {
      request.inputs.push_back({InputKind::Binary, word});
      continue;
    }
    if (reader.applyTableOption(word)) continue;
    if (!toCompiler && !toLinker) throw unknownOption(word);
    Words flag{word};
    if (takesSeparateValue(word)) flag.push_back(reader.takeValueOf(word));
    if (toCompiler && !word.starts_with("-Wl,"))
      append(request.hostFlags, flag);
    else
      for (const std::string& part : flag) request.inputs.push_back({InputKind::LinkerFlag, part});
  }
  // As in `nvcc .c -Xcompiler --version`, where the file is only there for form's sake.
  if (request.query == Query::None && std::ranges::any_of(request.hostFlags, isQuestion)) {
    request.query = Query::HostCompiler;
    request.inputs.clear();
  }
  for (Input& input : request.inputs)
    if (input.kind == InputKind::Binary) input.kind = kindOfInput(input.text, request.language);
  return reader.finish();
}

}  // namespace reedcc
