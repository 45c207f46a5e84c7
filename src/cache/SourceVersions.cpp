#include "cache/SourceVersions.h"

#include "os/Files.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// The stamp shows a change that has been undone, and the hash one within a tick of the clock.
std::string versionOf(const std::string& source) {
  return os::fingerprint(source) + " " + std::to_string(hashFile(source).value_or(0));
}

}  // namespace

SourceVersions::SourceVersions(const std::vector<Job>& jobs) {
  for (const Job& job : jobs)
    if (job.cacheable && !versions_.contains(job.source) && os::isFile(job.source))
      versions_[job.source] = versionOf(job.source);
}

std::string SourceVersions::firstChanged() const {
  for (const auto& [source, version] : versions_)
    if (versionOf(source) != version) return source;
  return {};
}

}  // namespace reedcc
