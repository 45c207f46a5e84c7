#include "run/Diagnostics.h"

#include <sstream>

#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

struct Message {
  std::string headline;
  std::string text;  // With the include stack before it and the notes after it.
};

bool quotesSource(const std::string& line) {
  const size_t bar = line.find_first_not_of(" 0123456789");
  return bar != std::string::npos && line[bar] == '|';
}

bool isHeadline(const std::string& line) {
  if (quotesSource(line)) return false;
  const size_t level =
      std::min({line.find("error: "), line.find("warning: "), line.find("remark: ")});
  return level < line.find("note: ");
}

// "2 warnings generated when compiling for sm_90." would miscount once repeats are dropped.
bool isSummary(const std::string& line) {
  return std::isdigit(static_cast<unsigned char>(line[0])) && !quotesSource(line) &&
         contains(line, " generated") && !contains(line, ": ");
}

std::vector<Message> splitMessages(const std::string& text) {
  std::vector<Message> messages(1);
  std::string includeStack;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("In file included from ")) {
      includeStack += line + "\n";
    } else if (!isSummary(line)) {
      if (isHeadline(line)) messages.push_back({line});
      messages.back().text += includeStack + line + "\n";
      includeStack.clear();
    }
  }
  return messages;
}

bool looksLikeCuda(const std::string& source, const std::string& errors) {
  const std::string text = os::readFile(source).value_or("");
  return contains(errors, "thrust") || contains(errors, "cub::") || contains(text, "<<<") ||
         contains(text, "__global__");
}

}  // namespace

std::string DiagnosticFilter::withoutRepeats(const std::string& text) {
  const std::vector<Message> messages = splitMessages(text);
  std::string fresh;
  for (const Message& message : messages)
    if (message.headline.empty() || !seen_.contains(message.headline)) fresh += message.text;
  // Only now, since one pass may rightly say the same of several instantiations.
  for (const Message& message : messages) seen_.insert(message.headline);
  return fresh;
}

std::string explainFailure(const Job& job, const os::ProcessResult& result) {
  if (result.crashed || contains(result.errors, "PLEASE submit a bug report"))
    return describe(
        {.cause = std::string(nameOf(job.stage)) + " crashed" +
                  (job.source.empty() ? "" : " on " + job.source),
         .fix = "report it; --keep keeps the files with which this command repeats it: " +
                shellJoin(job.command)});
  if (contains(result.errors, "redefinition of '__cudaRegisterLinkedBinary"))
    return describe(
        {.cause = "two objects have one module id: they were made from the same text by the same "
                  "command",
         .fix = "link the object once, or compile each with a -frandom-seed=NAME of its own"});
  if (job.stage == Stage::Nvlink && contains(result.errors, "LTO objects found"))
    return describe(
        {.cause = "an object holds only LTO IR, which is NVIDIA's closed format",
         .fix = "compile it with reedcc, or have nvcc add code=sm_NN or code=compute_NN"});
  // NVIDIA's tools have a form of their own for errors, which IDEs do not count.
  if (runsNvidiaTool(job.stage))
    return describe({.cause = std::string(nameOf(job.stage)) + " failed" +
                              (job.source.empty() ? "" : " on " + job.source)});
  if (job.stage == Stage::HostCompiler && looksLikeCuda(job.source, result.errors))
    return "reedcc: note: " + job.source +
           " was compiled as host code only; kernels, <<< and Thrust's device containers need "
           "-x cu, or a name that ends in .cu\n";
  return {};
}

}  // namespace reedcc
