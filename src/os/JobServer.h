#pragma once

#include <cstdint>
#include <string>

namespace reedcc::os {

// A client of make's jobserver. A process owns one slot from the start, and borrows the others.
// One for each system.
class JobServer {
 public:
  // `address` is the value of --jobserver-auth in MAKEFLAGS.
  explicit JobServer(const std::string& address);
  ~JobServer();
  JobServer(const JobServer&) = delete;
  // Does not wait. Always false if make did not let this process reach the server.
  bool tryBorrow();
  void giveBack();

 private:
  intptr_t handle_ = -1;
  std::string tokens_;
};

}  // namespace reedcc::os
