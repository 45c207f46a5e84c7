#include "cache/Explanation.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>

#include "os/Environment.h"
#include "os/Files.h"

namespace reedcc {
namespace {

// A job that is postponed starts again, and its lines must last until it ends.
std::map<Words, Words> linesByJob;
std::mutex linesMutex;

}  // namespace

void Explanation::add(const std::string& line) {
  const std::lock_guard guard(linesMutex);
  if (Words& lines = linesByJob[job_.command]; !contains(lines, line)) lines.push_back(line);
}

bool Explanation::has(std::string_view start) const {
  const std::lock_guard guard(linesMutex);
  return std::ranges::any_of(linesByJob[job_.command],
                             [&](const std::string& line) { return line.starts_with(start); });
}

void Explanation::write() const {
  const std::lock_guard guard(linesMutex);
  const auto lines = linesByJob.extract(job_.command);
  const std::string path = os::environment(explanationVariable);
  if (path.empty() || !lines) return;
  const std::string text = job_.source + ": " + std::string(nameOf(job_.stage)) +
                           (job_.architecture.empty() ? "" : " for " + job_.architecture) + "\n  " +
                           join(lines.mapped(), "\n  ") + "\n";
  const os::FileLock turn(path + ".lock");
  std::ofstream(fs::path(path).c_str(), std::ios::app | std::ios::binary) << text;
}

}  // namespace reedcc
