#include "run/Scheduler.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "cache/Cache.h"
#include "os/Environment.h"
#include "os/JobServer.h"
#include "os/Process.h"

namespace reedcc {
namespace {

std::string jobServerAddress() {
  std::string address;
  for (const std::string& flag : split(os::environment("MAKEFLAGS"), ' '))
    if (startsWithAny(flag, {"--jobserver-auth=", "--jobserver-fds="}))
      address = flag.substr(flag.find('=') + 1);
  return address;
}

enum class JobEnding { Succeeded, Failed, Postponed };

JobEnding attempt(const std::function<bool(size_t)>& work, size_t index) {
  try {
    return work(index) ? JobEnding::Succeeded : JobEnding::Failed;
  } catch (const LayerInProgress&) {
    return JobEnding::Postponed;
  }
}

class Slots {
 public:
  explicit Slots(unsigned threads) : limit_(threads ? threads : os::processorCount()) {
    if (const std::string address = jobServerAddress(); !address.empty()) server_.emplace(address);
  }

  bool tryTake() {
    if (taken_ == limit_ || (taken_ > 0 && server_ && !server_->tryBorrow())) return false;
    ++taken_;
    return true;
  }

  void release() {
    if (--taken_ > 0 && server_) server_->giveBack();
  }

 private:
  unsigned limit_;
  unsigned taken_ = 0;
  std::optional<os::JobServer> server_;
};

class Graph {
 public:
  explicit Graph(const std::vector<Job>& jobs) : waitingFor_(jobs.size()), followers_(jobs.size()) {
    std::map<std::string, size_t> writers;
    for (size_t index = 0; index < jobs.size(); ++index) {
      Words awaited = jobs[index].inputs;
      if (!jobs[index].blockSizes.empty()) awaited.push_back(jobs[index].blockSizes);
      for (const std::string& input : awaited) {
        const auto writer = writers.find(input);
        if (writer == writers.end()) continue;
        followers_[writer->second].push_back(index);
        ++waitingFor_[index];
      }
      for (const std::string& output : jobs[index].outputs) writers[output] = index;
      if (waitingFor_[index] == 0) ready.insert(index);
    }
  }

  void complete(size_t index) {
    for (const size_t follower : followers_[index])
      if (--waitingFor_[follower] == 0) ready.insert(follower);
  }

  std::set<size_t> ready;

 private:
  std::vector<size_t> waitingFor_;
  std::vector<std::vector<size_t>> followers_;
};

}  // namespace

bool schedule(const std::vector<Job>& jobs, unsigned threads,
              const std::function<bool(size_t)>& work) {
  Graph graph(jobs);
  Slots slots(threads);
  std::map<size_t, std::thread> running;
  std::vector<std::pair<size_t, JobEnding>> finished;
  std::set<size_t> postponed;
  std::mutex mutex;
  std::condition_variable change;
  bool failed = false;

  std::unique_lock lock(mutex);
  while (true) {
    failed |= os::interrupted();
    while (!failed && !graph.ready.empty() && slots.tryTake()) {
      const size_t index = graph.ready.extract(graph.ready.begin()).value();
      running[index] = std::thread([&, index] {
        const JobEnding ending = attempt(work, index);
        const std::lock_guard guard(mutex);
        finished.emplace_back(index, ending);
        change.notify_one();
      });
    }
    if (running.empty() && (failed || postponed.empty())) return !failed;
    const auto anyFinished = [&] { return !finished.empty(); };
    // make may free a slot at any time, or another compiler finish a layer, and neither can wake
    // this thread.
    if (graph.ready.empty() && postponed.empty())
      change.wait(lock, anyFinished);
    else if (!change.wait_for(lock, std::chrono::milliseconds(20), anyFinished))
      graph.ready.merge(postponed);
    for (const auto& [index, ending] : finished) {
      running.extract(index).mapped().join();
      slots.release();
      failed |= ending == JobEnding::Failed;
      if (ending == JobEnding::Postponed) postponed.insert(index);
      if (ending == JobEnding::Succeeded) graph.complete(index);
    }
    finished.clear();
  }
}

}  // namespace reedcc
