// The other end of the tests of processes. Its first argument says what to do.
#include <cstring>
#include <iostream>
#include <thread>

#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "os/windows/Win32.h"

using namespace reedcc;

namespace {

// Starts a child that would sleep for ever, and presses Ctrl-C once that is running.
int interruptOwnChild(const std::string& folder) {
  os::deferInterrupts();
  {
    const os::TemporaryFolder scratch(folder);
    const std::string mark = scratch.path() + "/started";
    const std::jthread presser([&] {
      while (!os::exists(mark)) Sleep(10);
      GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    });
    os::runCaptured({os::executablePath(), "sleep", mark});
  }
  os::endIfInterrupted();
  return 0;
}

// Ctrl-C goes to a whole console, so it needs one that the tests are not on.
int inOwnConsole(const std::string& folder) {
  FreeConsole();
  AllocConsole();
  SetConsoleCtrlHandler(nullptr, FALSE);
  return interruptOwnChild(folder);
}

// As NVIDIA's tools do, it opens its files by their names in the code page.
int copyInCodePage(const char* from, const char* option) {
  std::cout << from;
  return CopyFileA(from, std::strchr(option, '=') + 1, TRUE) ? 0 : 1;
}

// The helper inherits this process's pipes, and never ends.
int leaveHelper() {
  std::wstring line = os::wide('"' + os::executablePath() + "\" linger");
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION started;
  return CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                        &started)
             ? 0
             : 1;
}

}  // namespace

int main(int count, char** values) {
  os::prepareProcess();
  const Words words = os::commandLine(count, values);
  const std::string& action = words.at(1);
  if (action.starts_with('@')) std::cout << os::readFile(action.substr(1)).value();
  if (action == "echo") std::cout << join({words.begin() + 2, words.end()}, "|");
  if (action == "folder") std::cout << fs::current_path().generic_string();
  if (action == "variable") std::cout << os::environment(words.at(2));
  if (action == "exit") return std::stoi(words.at(2));
  if (action == "crash") TerminateProcess(GetCurrentProcess(), STATUS_ACCESS_VIOLATION);
  if (action == "become") os::becomeProcess({os::executablePath(), "exit", words.at(2)});
  if (action == "interrupt") return inOwnConsole(words.at(2));
  if (action == "copy") return copyInCodePage(values[2], values[3]);
  if (action == "leave-helper") return leaveHelper();
  if (action == "linger") Sleep(INFINITE);
  if (action == "flood") {
    std::cerr << std::string(1 << 20, 'e');
    std::cout << std::string(1 << 20, 'o');
  }
  if (action == "sleep") {
    SetConsoleCtrlHandler(nullptr, TRUE);  // Only its parent can end it now.
    os::writeFile(words.at(2), "");
    Sleep(INFINITE);
  }
}
