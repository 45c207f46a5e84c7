#include "cache/Cache.h"

#include <algorithm>

#include "cache/CachedPass.h"
#include "cache/Store.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Record.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// Listing the cache takes longer than a small ptxas run, so only some stores check its size.
bool shouldTrim(const std::string& key, const std::string& cubin) {
  return key.starts_with('0') || cubin.size() > store::capacity() / 1024;
}

// An edit to host code leaves the PTX as it was, and ptxas need not run again.
os::ProcessResult runPtxas(const Job& job) {
  const std::string &ptx = job.inputs.front(), &cubin = job.outputs.front();
  Words facts = job.command;
  std::erase(facts, ptx);
  std::erase(facts, cubin);
  const bool readsOtherFiles = std::ranges::any_of(facts, [](const std::string& flag) {
    return startsWithAny(flag, {"-optf", "--options-file", "--apply-controls"});
  });
  const auto text = os::readFile(ptx);
  if (readsOtherFiles || !text) return os::runCaptured(job.command);
  append(facts, {os::fingerprint(job.command.front()), *text});
  const std::string key = hashWords(facts), path = store::pathOf(key, "cubin");

  if (const auto kept = os::readRecord(path); kept && kept->size() == 3) {
    store::markUsed(path);
    os::writeFile(cubin, (*kept)[0]);
    return {.output = (*kept)[1], .errors = (*kept)[2]};
  }
  const os::ProcessResult result = os::runCaptured(job.command);
  const auto code = os::readFile(cubin);
  if (result.succeeded() && code && !contains(result.errors, ptx) &&
      os::tryWriteRecord(path, {*code, result.output, result.errors}) && shouldTrim(key, *code))
    store::trimToCapacity();
  return result;
}

}  // namespace

os::ProcessResult runThroughCache(const Job& job) {
  if (!os::cacheEnabled()) return os::runCaptured(job.command);
  if (job.stage == Stage::Ptxas) return runPtxas(job);
  if (job.cacheable)
    if (auto result = runOnPrecompiledHeaders(*job.cacheable)) return std::move(*result);
  return os::runCaptured(job.command);
}

}  // namespace reedcc
