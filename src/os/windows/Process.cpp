#include "os/Process.h"

#include <array>
#include <iostream>
#include <optional>
#include <thread>

#include "os/Environment.h"
#include "os/Files.h"
#include "os/windows/CommandLine.h"
#include "os/windows/ScratchProcess.h"
#include "os/windows/Win32.h"
#include "support/Error.h"

namespace reedcc::os {
namespace {

// Input, output and errors. Null stands for a stream that this process lacks.
using Streams = std::array<HANDLE, 3>;

HANDLE interruption() {
  static const HANDLE event = CreateEventW(nullptr, /*bManualReset=*/TRUE, FALSE, nullptr);
  return event;
}

BOOL WINAPI noteInterrupt(DWORD kind) {
  SetEvent(interruption());
  // When the window is closed, the process ends as soon as this returns: let it clean up first.
  if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

Error cannotStart(const Words& command, const std::string& reason) {
  return {.cause = "cannot start " + command.front() + ": " + reason,
          .fix = "check that it is installed and executable",
          .exitCode = 127};
}

class Pipe {
 public:
  Pipe() {
    HANDLE reading = nullptr, writing = nullptr;
    if (!CreatePipe(&reading, &writing, nullptr, 0))
      throw Error{.cause = "cannot make a pipe: " + lastErrorText(), .fix = "lower --threads"};
    reading_.reset(reading);
    writing_.reset(writing);
  }
  HANDLE writingEnd() const { return writing_.get(); }

  // The thread ends when the last process that can write has gone.
  std::jthread drainInto(std::string& text) {
    writing_.reset();
    return std::jthread([this, &text] {
      char block[1 << 16];
      for (DWORD size = 0; ReadFile(reading_.get(), block, sizeof block, &size, nullptr);)
        text.append(block, size);
    });
  }

 private:
  Handle reading_, writing_;
};

// Hands a child its three streams and no other handle. A pipe that leaked to another thread's
// child would stay open until that one ended.
class Inheritance {
 public:
  explicit Inheritance(const Streams& streams) {
    for (size_t index = 0; index < streams.size(); ++index) {
      HANDLE self = GetCurrentProcess(), copy = nullptr;
      if (!DuplicateHandle(self, streams[index], self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
        continue;
      copies_[index].reset(copy);
      list_.push_back(copy);
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    attributes_.resize(size);
    startup_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    InitializeProcThreadAttributeList(startup_.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(list_.data()), list_.size() * sizeof(HANDLE),
                              nullptr, nullptr);
    startup_.StartupInfo = {.cb = sizeof startup_,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = copies_[0].get(),
                            .hStdOutput = copies_[1].get(),
                            .hStdError = copies_[2].get()};
  }
  ~Inheritance() { DeleteProcThreadAttributeList(startup_.lpAttributeList); }
  bool any() const { return !list_.empty(); }
  STARTUPINFOW* startup() { return &startup_.StartupInfo; }

 private:
  std::array<Handle, 3> copies_;
  std::vector<HANDLE> list_;
  std::vector<char> attributes_;
  STARTUPINFOEXW startup_ = {};
};

// Where a child runs.
struct Place {
  std::string folder;
  bool holdsTemporaries = false;
};

// This process's variables, with the working folder as the place for temporary files.
std::wstring variablesWithLocalTemporaries() {
  std::wstring block;
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != 0; entry += std::wcslen(entry) + 1) {
    const std::string text = lowercase(narrow(entry));
    if (!startsWithAny(text, {"temp=", "tmp="})) block.append(entry).push_back(0);
  }
  FreeEnvironmentStringsW(own);
  for (const wchar_t* entry : {L"TEMP=.", L"TMP=."}) block.append(entry).push_back(0);
  return block;
}

// Only a path in this form may have more than 260 characters when a program is started.
std::wstring startablePath(const std::string& program) {
  const std::wstring path = fs::absolute(program).wstring();
  if (path.size() < MAX_PATH) return path;
  return path.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + path.substr(1) : LR"(\\?\)" + path;
}

PROCESS_INFORMATION create(const Words& command, const Place& place, const Streams& streams,
                           DWORD flags) {
  // Only programs: Windows would hand a batch file to cmd.exe, which reads the words as code.
  const std::string program = findProgram(command.front());
  if (program.empty()) throw cannotStart(command, "there is no such program");
  std::wstring line = wide(joinCommandLine(command));
  Inheritance inheritance(streams);
  PROCESS_INFORMATION started = {};
  std::wstring variables = place.holdsTemporaries ? variablesWithLocalTemporaries() : L"";
  if (!CreateProcessW(startablePath(program).c_str(), line.data(), nullptr, nullptr,
                      inheritance.any(),
                      flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT,
                      variables.empty() ? nullptr : variables.data(),
                      place.folder.empty() ? nullptr : wide(place.folder).c_str(),
                      inheritance.startup(), &started))
    throw cannotStart(command, lastErrorText());
  return started;
}

// Lives in a job object, so that it cannot outlast this process, however that ends.
class Child {
 public:
  Child(Words command, const Place& place, const Streams& streams, DWORD jobLimits)
      : job_(CreateJobObjectW(nullptr, nullptr)) {
    if (joinCommandLine(command).size() > longestCommandLine)
      command = throughResponseFile(command, scratch_.emplace().path() + "/arguments.rsp");
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | jobLimits;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    const bool isAttached = jobLimits & JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    const PROCESS_INFORMATION started = create(
        command, place, streams, CREATE_SUSPENDED | (isAttached ? CREATE_DEFAULT_ERROR_MODE : 0));
    process_.reset(started.hProcess);
    AssignProcessToJobObject(job_.get(), started.hProcess);
    ResumeThread(Handle(started.hThread).get());
  }

  // Returns when the child has ended or Ctrl-C was pressed. What it has started ends too, since
  // a helper that kept its pipes open would hold up their readers.
  void endWithDescendants() const {
    const HANDLE either[] = {process_.get(), interruption()};
    WaitForMultipleObjects(2, either, /*bWaitAll=*/FALSE, INFINITE);
    TerminateJobObject(job_.get(), STATUS_CONTROL_C_EXIT);
  }

  DWORD await() const {
    DWORD code = 1;
    WaitForSingleObject(process_.get(), INFINITE);
    GetExitCodeProcess(process_.get(), &code);
    return code;
  }

 private:
  std::optional<TemporaryFolder> scratch_;
  Handle job_, process_;
};

ProcessResult capture(const Words& command, const Place& place) {
  if (interrupted()) return {.exitCode = int(STATUS_CONTROL_C_EXIT)};
  Pipe output, errors;
  // A crash or a missing DLL would otherwise open a dialog, and wait for someone to close it.
  SetErrorMode(SEM_FAILCRITICALERRORS);
  const Child child(command, place,
                    {GetStdHandle(STD_INPUT_HANDLE), output.writingEnd(), errors.writingEnd()},
                    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION);
  ProcessResult result;
  {
    const std::jthread readers[] = {output.drainInto(result.output),
                                    errors.drainInto(result.errors)};
    child.endWithDescendants();
  }
  const DWORD code = child.await();
  result.exitCode = int(code);
  // The system's own failures, such as an access violation, are 0xC0000000 and a small number.
  result.crashed = code >> 28 == 0xC;
  return result;
}

}  // namespace

ProcessResult runCaptured(const Words& command, const std::string& folder) {
  return capture(command, {folder});
}

ProcessResult runInScratchFolder(const Words& command, const std::string& folder) {
  return capture(command, {folder, /*holdsTemporaries=*/true});
}

ProcessResult runSupervised(const Words& command, const std::function<bool()>&) {
  throw Error{.cause = "cannot supervise " + command.front() + " on Windows", .fix = "use Linux"};
}

// The child shares the console, so it gets Ctrl-C itself. What it starts is its own business.
int runAttached(const Words& command) {
  std::cout.flush();
  const Streams own = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                       GetStdHandle(STD_ERROR_HANDLE)};
  return int(Child(command, {}, own, JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK).await());
}

// Windows cannot replace a process: its exec returns to the caller's caller at once.
void becomeProcess(const Words& command) {
  deferInterrupts();
  std::exit(runAttached(command));
}

void deferInterrupts() { SetConsoleCtrlHandler(noteInterrupt, TRUE); }

bool interrupted() { return WaitForSingleObject(interruption(), 0) == WAIT_OBJECT_0; }

void endIfInterrupted() {
  if (interrupted()) std::exit(int(STATUS_CONTROL_C_EXIT));
}

}  // namespace reedcc::os
