#include "cache/Cache.h"

#include "cache/CachedPass.h"
#include "cache/Macros.h"
#include "cache/Store.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Record.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

os::ProcessResult runUncached(const Job& job) {
  if (runsNvidiaTool(job.stage)) return os::runOnPlainNames(job.command, job.inputs, job.outputs);
  return os::runCaptured(job.command);
}

// Listing the cache takes longer than a small ptxas run, so only some stores check its size.
bool shouldTrim(const std::string& key, const std::string& cubin) {
  return key.starts_with('0') || cubin.size() > store::capacity() / 1024;
}

// An edit to host code leaves the PTX as it was, and ptxas need not run again.
os::ProcessResult runPtxas(const Job& job, Explanation& explanation) {
  const std::string &ptx = job.inputs.front(), &cubin = job.outputs.front();
  Words facts = job.command;
  std::erase(facts, ptx);
  std::erase(facts, cubin);
  const auto text = os::readFile(ptx);
  if (ptxasReadsOtherFiles(job) || !text) {
    explanation.add("not cached: ptxas is told to read other files");
    return runUncached(job);
  }
  append(facts, {os::fingerprint(job.command.front()), *text});
  const std::string key = hashWords(facts), path = store::pathOf(key, "cubin");

  if (const auto kept = os::readRecord(path); kept && kept->size() == 3) {
    store::markUsed(path);
    explanation.add("reused: the cubin");
    os::writeFile(cubin, (*kept)[0]);
    return {.output = (*kept)[1], .errors = (*kept)[2]};
  }
  explanation.add("made: the cubin, since this PTX has not been assembled with these flags");
  const os::ProcessResult result = runUncached(job);
  const auto code = os::readFile(cubin);
  if (result.succeeded() && code && !contains(result.errors, ptx) &&
      os::tryWriteRecord(path, {*code, result.output, result.errors}) && shouldTrim(key, *code))
    store::trimToCapacity();
  return result;
}

}  // namespace

os::ProcessResult runThroughCache(const Job& job) {
  if (!job.cacheable && job.stage != Stage::Ptxas) return runUncached(job);
  Explanation explanation(job);
  std::optional<os::ProcessResult> result;
  if (!os::cacheEnabled())
    explanation.add(os::cacheRefused()
                        ? "not cached: REEDCC_NO_CACHE is set"
                        : "not cached: the cache has no folder that is private to this user");
  else if (job.cacheable)
    result = runOnPrecompiledHeaders(*job.cacheable, explanation);
  else
    result = runPtxas(job, explanation);
  if (!result) result = runUncached(job);
  explanation.write();
  result->errors = withoutCommandLineNumbers(result->errors);
  return *result;
}

}  // namespace reedcc
