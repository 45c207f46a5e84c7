// On Windows make's jobserver is a named semaphore.
#include "os/JobServer.h"

#include "os/windows/Win32.h"

namespace reedcc::os {

JobServer::JobServer(const std::string& address) {
  HANDLE semaphore =
      OpenSemaphoreW(SYNCHRONIZE | SEMAPHORE_MODIFY_STATE, FALSE, wide(address).c_str());
  if (semaphore) handle_ = reinterpret_cast<intptr_t>(semaphore);
}

JobServer::~JobServer() {
  while (!tokens_.empty()) giveBack();
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

bool JobServer::tryBorrow() {
  if (handle_ == -1 || WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), 0) != WAIT_OBJECT_0)
    return false;
  tokens_ += '+';
  return true;
}

void JobServer::giveBack() {
  ReleaseSemaphore(reinterpret_cast<HANDLE>(handle_), 1, nullptr);
  tokens_.pop_back();
}

}  // namespace reedcc::os
