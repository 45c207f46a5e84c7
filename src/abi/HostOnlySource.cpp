#include "abi/HostOnlySource.h"

#include <algorithm>

#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc::abi {
namespace {

// What __global__ and __device__ expand to.
constexpr std::string_view marker = "__reedcc_device_code__";

bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

// Where the token that starts here ends. Punctuation is taken a letter at a time.
size_t endOfToken(std::string_view text, size_t start) {
  size_t at = start + 1;
  const char first = text[start];
  if (first == '"' || first == '\'') {
    while (at < text.size() && text[at] != first && text[at] != '\n')
      at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
  }
  if (!isWordLetter(first)) return at;
  const bool isNumber = std::isdigit(static_cast<unsigned char>(first));
  while (at < text.size() && (isWordLetter(text[at]) || (isNumber && text[at] == '\''))) ++at;
  if (text[at - 1] != 'R' || !text.substr(at).starts_with('"')) return at;
  const std::string closing =
      ")" + std::string(text.substr(at + 1, text.find('(', at) - at - 1)) + "\"";
  return std::min(text.find(closing, at), text.size() - closing.size()) + closing.size();
}

// The end of the bracketed text that starts here.
size_t endOfGroup(std::string_view text, size_t at) {
  int depth = 0;
  do {
    depth += contains("({[", text.substr(at, 1)) - contains(")}]", text.substr(at, 1));
    at = endOfToken(text, at);
  } while (depth > 0 && at < text.size());
  return at;
}

std::string withoutDeviceCode(std::string_view text) {
  std::string kept;
  // What has been seen of the declaration at hand.
  struct {
    bool isDeviceCode, shapesTypes, hasParameters, hasInitializers;
  } seen{};
  char previous = ';';
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = endOfToken(text, at);
    const std::string_view token = text.substr(at, end - at);
    if (token == "#") {
      end = std::min(text.find('\n', at), text.size());
      kept += text.substr(at, end - at);
      continue;
    }
    if (token == marker) {
      seen.isDeviceCode = true;
      continue;
    }
    if (text.substr(at).starts_with("<<<") && !kept.ends_with("operator")) {
      end = std::min(text.find(">>>", at), text.size() - 3) + 3;
      continue;
    }
    if (token == "constexpr" || token == "consteval" || token == "auto") seen.shapesTypes = true;
    if (token == ":" && previous == ')') seen.hasInitializers = true;
    if (token == ")") seen.hasParameters = true;
    const bool initializesMember = seen.hasInitializers && previous != ')' && previous != '}';
    if (token == "{" && seen.isDeviceCode && seen.hasParameters && !seen.shapesTypes) {
      end = endOfGroup(text, at);
      kept += initializesMember ? text.substr(at, end - at) : "{}";
      previous = '}';
      if (!initializesMember) seen = {};
      continue;
    }
    if (token == ";" || token == "{" || token == "}") seen = {};
    if (!std::isspace(static_cast<unsigned char>(token[0]))) previous = token.back();
    kept += token;
  }
  return kept;
}

}  // namespace

std::string hostOnlySource(const Words& compiler, const std::string& source) {
  const os::TemporaryFolder folder;
  const std::string file = folder.path() + "/source.cpp";
  // nvcc includes these in every CUDA file.
  os::writeFile(file,
                "#include <cuda_runtime.h>\n#include <device_launch_parameters.h>\n"
                "#undef __global__\n#undef __device__\n#undef __launch_bounds__\n"
                "#define __launch_bounds__(...)\n#define __global__ " +
                    std::string(marker) + "\n#define __device__ " + std::string(marker) + "\n" +
                    source);
  Words command = compiler;
  append(command, {"-E", "-w", file});
  const os::ProcessResult result = os::runCaptured(command);
  if (!result.succeeded()) {
    throw Error{.cause = compiler.front() + " cannot read the source:\n" + trim(result.errors)};
  }
  return withoutDeviceCode(result.output);
}

}  // namespace reedcc::abi
