#include "os/JobServer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/Text.h"

namespace reedcc::os {
namespace {

ino_t pipeIdentity(const std::string& path) {
  struct stat status;
  return stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode) ? status.st_ino : 0;
}

// make closes the two descriptors for recipes without a +, so they may now be anything else.
std::string pathOfPipe(const std::string& address) {
  if (address.starts_with("fifo:")) return address.substr(5);
  const Words ends = split(address, ',');
  if (ends.size() != 2) return {};
  const std::string reading = "/proc/self/fd/" + ends[0];
  return pipeIdentity(reading) == pipeIdentity("/proc/self/fd/" + ends[1]) ? reading : "";
}

}  // namespace

JobServer::JobServer(const std::string& address) {
  // Opened anew, so that O_NONBLOCK does not reach make's own descriptor.
  const std::string path = pathOfPipe(address);
  if (pipeIdentity(path) != 0) handle_ = open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

JobServer::~JobServer() {
  while (!tokens_.empty()) giveBack();
  if (handle_ >= 0) close(int(handle_));
}

bool JobServer::tryBorrow() {
  char token = 0;
  if (handle_ < 0 || read(int(handle_), &token, 1) != 1) return false;
  tokens_ += token;
  return true;
}

void JobServer::giveBack() {
  while (write(int(handle_), &tokens_.back(), 1) < 0 && errno == EINTR) {
  }
  tokens_.pop_back();
}

}  // namespace reedcc::os
