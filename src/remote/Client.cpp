#include "remote/Client.h"

#include <algorithm>
#include <iostream>
#include <mutex>

#include "cache/Macros.h"
#include "discover/Discover.h"
#include "options/Splitting.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "remote/Agreement.h"
#include "remote/Parcel.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// It has all that clang's driver learns from this machine, such as its GCC and its processor.
Words frontEndCommand(Words command) {
  command.emplace_back("-###");
  const std::string printed = os::runCaptured(command).errors;
  const size_t start = printed.find("\n \"");
  if (start == std::string::npos || printed.rfind("\n \"") != start ||
      contains(printed.substr(0, start), "warning: "))
    return {};
  return splitWords(printed.substr(start), "clang's own command");
}

// The assembler reads files unseen, and a copy of a file has another date.
bool dependsOnThisMachine(std::string_view header) {
  return contains(header, ".incbin") || contains(header, ".include \\\"") ||
         contains(header, "__TIMESTAMP__");
}

bool addFile(FileContents& files, const std::string& path) {
  std::optional<std::string> bytes = os::readFile(path);
  if (bytes) files[path] = std::move(*bytes);
  return bytes.has_value();
}

// Coverage notes, traces and the like lie beside the output, and have names that begin as its does.
bool namesOtherFiles(const Words& command, const Job& job) {
  const std::string& output = job.outputs.front();
  const std::string stem = output.substr(0, output.find('.', output.rfind('/') + 1));
  return std::ranges::any_of(command, [&](const std::string& word) {
    const auto isNamed = [&](const std::string& file) { return word.ends_with(file); };
    return contains(word, stem) && std::ranges::none_of(job.outputs, isNamed);
  });
}

std::optional<WorkOrder> orderForClang(const Job& job, const std::string& scratch) {
  const Words command = frontEndCommand(job.command);
  const bool makesCode = contains(command, "-S") || contains(command, "-emit-obj");
  if (!makesCode || namesOtherFiles(command, job)) return std::nullopt;
  WorkOrder order{.isClang = true,
                  .arguments = {command.begin() + 1, command.end()},
                  .prefix = installPrefix(),
                  .folder = fs::current_path().generic_string(),
                  .headerNames = scanHeaders(command, scratch),
                  .outputs = job.outputs};
  if (order.headerNames.empty()) return std::nullopt;
  for (const std::string& name : order.headerNames) {
    const std::string& path = order.headerPaths.emplace_back(os::realPath(name));
    if (!os::isFile(path) || !addFile(order.headers, path) ||
        dependsOnThisMachine(order.headers[path]))
      return std::nullopt;
  }
  for (size_t index = 1; index < command.size(); ++index) {
    const std::string& flag = command[index - 1];
    if ((flag == "-mlink-builtin-bitcode" || flag == "-fcuda-include-gpubinary") &&
        !addFile(order.inputs, command[index]))
      return std::nullopt;
  }
  return order;
}

std::optional<WorkOrder> orderForPtxas(const Job& job) {
  WorkOrder order{.arguments = {job.command.begin() + 1, job.command.end()},
                  .outputs = {job.outputs.front()}};
  if (ptxasReadsOtherFiles(job) || !addFile(order.inputs, job.inputs.front())) return std::nullopt;
  return order;
}

void noteOnce(const std::string& refusal) {
  static std::once_flag said;
  std::call_once(
      said, [&] { std::cerr << "reedcc: note: compiling here, since a worker " + refusal + "\n"; });
}

// distcc chooses the worker. Where none answers, it runs the same command here.
std::optional<WorkResult> send(const WorkOrder& order, const std::string& scratch) {
  const std::string distcc = os::findProgram("distcc");
  if (distcc.empty())
    throw Error{.cause = "REEDCC_DISTCC is set, and there is no distcc on PATH",
                .fix = "install it " + os::whereToGet("distcc") + ", or unset the variable"};
  // distcc sends a file with this ending as it is.
  const std::string sent = scratch + "/order.ii", received = scratch + "/result.o";
  os::writeFile(sent, pack(order));
  const os::ProcessResult carried = os::runCaptured(
      {distcc, installPrefix() + "/bin/reedcc", "worker", "-c", sent, "-o", received});
  std::cerr << carried.errors;
  return carried.succeeded() ? unpackResult(os::readFile(received).value_or("")) : std::nullopt;
}

}  // namespace

std::optional<os::ProcessResult> runOnWorker(const Job& job) {
  const bool isClang = job.cacheable.has_value();
  const std::string asked = os::environment("REEDCC_DISTCC");
  if (asked.empty() || asked == "0" || job.outputs.empty() ||
      (!isClang && job.stage != Stage::Ptxas))
    return std::nullopt;
  const os::TemporaryFolder scratch;
  std::optional<WorkOrder> order =
      isClang ? orderForClang(job, scratch.path()) : orderForPtxas(job);
  if (!order) return std::nullopt;
  order->toolIdentity = identityOfTool(job.command.front(), isClang);
  const std::optional<WorkResult> result = send(*order, scratch.path());
  if (result && !result->refusal.empty()) noteOnce(result->refusal);
  // Errors are always this machine's own.
  if (!result || !result->succeeded) return std::nullopt;
  for (const std::string& path : order->outputs) os::writeFile(path, result->files.at(path));
  return os::ProcessResult{.output = result->output,
                           .errors = withoutCommandLineNumbers(result->errors)};
}

}  // namespace reedcc
