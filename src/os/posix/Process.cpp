#include "os/Process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <iostream>
#include <utility>

#include "support/Error.h"

namespace reedcc::os {
namespace {

constexpr int endingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
std::atomic<int> receivedSignal = 0;

struct Pipe {
  int ends[2];
  Pipe() {
    if (pipe2(ends, O_CLOEXEC) != 0)
      throw Error{.cause = std::string("cannot make a pipe: ") + std::strerror(errno),
                  .fix = "lower --threads, or raise the limit on open files"};
  }
  Pipe(const Pipe&) = delete;
  ~Pipe() {
    close(ends[0]);
    closeWritingEnd();
  }
  void closeWritingEnd() {
    if (ends[1] >= 0) close(std::exchange(ends[1], -1));
  }
};

std::vector<char*> argumentVector(const Words& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

Error cannotStart(const Words& command, int error) {
  return {.cause = "cannot start " + command.front() + ": " + std::strerror(error),
          .fix = "check that it is installed and executable",
          .exitCode = 127};
}

// A captured child leads a process group, so that its own children can be ended with it.
pid_t start(const Words& command, const std::string& folder, const Pipe* output, const Pipe* errors,
            bool hasInput = true) {
  const std::vector<char*> arguments = argumentVector(command);
  volatile int failure = 0;
  // posix_spawn cannot ask for the child to die with its parent.
  const pid_t child = vfork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (output) {
      setpgid(0, 0);
      dup2(output->ends[1], STDOUT_FILENO);
      dup2(errors->ends[1], STDERR_FILENO);
    }
    if (!hasInput) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (folder.empty() || chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
    failure = errno;
    _exit(127);
  }
  if (child < 0) throw cannotStart(command, errno);
  if (failure == 0) return child;
  waitpid(child, nullptr, 0);
  throw cannotStart(command, failure);
}

void collect(pid_t child, const Pipe& output, const Pipe& errors, ProcessResult& result) {
  pollfd streams[] = {{output.ends[0], POLLIN, 0}, {errors.ends[0], POLLIN, 0}};
  std::string* const texts[] = {&result.output, &result.errors};
  // SIGTERM first, since compilers then remove what they had begun to write.
  for (int ending = SIGTERM; streams[0].fd >= 0 || streams[1].fd >= 0;) {
    if (interrupted()) kill(-child, std::exchange(ending, SIGKILL));
    if (poll(streams, 2, /*timeout=*/100) <= 0) continue;
    for (const int index : {0, 1}) {
      if (streams[index].revents == 0) continue;
      char block[1 << 16];
      const ssize_t size = read(streams[index].fd, block, sizeof block);
      if (size > 0)
        texts[index]->append(block, size_t(size));
      else if (size == 0 || errno != EINTR)
        streams[index].fd = -1;
    }
  }
}

void await(pid_t child, ProcessResult& result) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    if (interrupted()) kill(child, receivedSignal);
  }
  result.crashed = WIFSIGNALED(status);
  result.exitCode = result.crashed ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

ProcessResult runCaptured(const Words& command, const std::string& folder) {
  if (interrupted()) return {.exitCode = 128 + receivedSignal};
  Pipe output, errors;
  const pid_t child = start(command, folder, &output, &errors);
  output.closeWritingEnd();
  errors.closeWritingEnd();
  ProcessResult result;
  collect(child, output, errors, result);
  await(child, result);
  return result;
}

ProcessResult runOnPlainNames(const Words& command, const Words&, const Words&) {
  return runCaptured(command);
}

ProcessResult runSupervised(const Words& command, const std::function<bool()>& mayGoOn) {
  constexpr size_t keptBytes = 4096;
  if (interrupted()) return {.exitCode = 128 + receivedSignal};
  Pipe output;
  const pid_t child = start(command, {}, &output, &output, /*hasInput=*/false);
  output.closeWritingEnd();
  ProcessResult result;
  pollfd stream = {output.ends[0], POLLIN, 0};
  // Its end is awaited, and not that of its output, which it may close or hand to a daemon.
  for (bool hasEnded = false, hasRead = false; !hasEnded || hasRead;) {
    siginfo_t ending = {};
    waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT);
    hasEnded = ending.si_pid != 0;
    if (hasEnded || interrupted() || !mayGoOn()) kill(-child, SIGKILL);
    hasRead = false;
    if (poll(&stream, 1, /*timeout=*/hasEnded ? 0 : 20) <= 0) continue;
    char block[1 << 16];
    const ssize_t size = read(stream.fd, block, sizeof block);
    hasRead = size > 0;
    if (size == 0) stream.fd = -1;
    if (hasRead) result.output.append(block, size_t(size));
    if (result.output.size() > keptBytes) result.output.erase(0, result.output.size() - keptBytes);
  }
  await(child, result);
  return result;
}

int runAttached(const Words& command) {
  std::cout.flush();
  ProcessResult result;
  await(start(command, {}, nullptr, nullptr), result);
  return result.exitCode;
}

void becomeProcess(const Words& command) {
  std::cout.flush();
  execvp(command.front().c_str(), argumentVector(command).data());
  throw cannotStart(command, errno);
}

void deferInterrupts() {
  struct sigaction note = {}, before = {};
  note.sa_handler = [](int number) { receivedSignal = number; };
  for (const int number : endingSignals) {
    // nohup and background jobs ignore signals on purpose.
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &note, nullptr);
  }
}

bool interrupted() { return receivedSignal != 0; }

void endIfInterrupted() {
  if (!interrupted()) return;
  std::signal(receivedSignal, SIG_DFL);
  std::raise(receivedSignal);
}

}  // namespace reedcc::os
