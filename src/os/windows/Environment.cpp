#include "os/Environment.h"

#include <thread>

#include "os/Files.h"
#include "os/windows/CommandLine.h"
#include "os/windows/Console.h"
#include "os/windows/Win32.h"
// After windows.h, whose types it uses.
#include <winternl.h>

namespace reedcc::os {
namespace {

// The manifest's longPathAware counts only where an administrator has also set a policy. This
// flag of the process is what the two amount to, since Windows 10.
void allowLongPaths() {
  constexpr size_t flagsOffset = 3;
  constexpr unsigned char isLongPathAware = 0x80;
  reinterpret_cast<unsigned char*>(NtCurrentTeb()->ProcessEnvironmentBlock)[flagsOffset] |=
      isLongPathAware;
}

std::string localData() { return replaceAll(environment("LOCALAPPDATA"), "\\", "/"); }

}  // namespace

const char pathListSeparator = ';';
const char* const executableSuffix = ".exe";
const char* const sharedLibrarySuffix = ".dll";
const char* const nativeTarget = "x86_64-w64-mingw32";
const char* const temporaryFolderVariable = "TMP";

// main's own arguments have lost every letter that the system's code page lacks.
Words commandLine(int, char**) { return splitCommandLine(narrow(GetCommandLineW())); }

void prepareProcess() {
  allowLongPaths();
  writeUtf8ToStandardStreams();
}

std::string environment(const std::string& name) {
  const wchar_t* value = _wgetenv(wide(name).c_str());
  return value ? narrow(value) : "";
}

void setEnvironment(const std::string& name, const std::string& value) {
  _wputenv(wide(name + "=" + value).c_str());
}

std::string executablePath() {
  std::wstring path(longestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), longestPath));
  return realPath(narrow(path));
}

// Windows has one place for both, and clearing the cache must spare the toolkits.
std::string userCacheRoot() { return localData().empty() ? "" : localData() + "/cache"; }

std::string userDataRoot() { return localData(); }

bool isExecutable(const std::string& path) {
  return lowercase(path).ends_with(executableSuffix) && isFile(path);
}

std::string whereToGet(const std::string& debianPackage) {
  return debianPackage == "cmake" ? "(from cmake.org)" : "(unpack reedcc's zip again)";
}

std::string howToUnset(const Words& variables) {
  return "type `set " + join(variables, "=` and `set ") + "=`";
}

std::string shellAssignment(const std::string& name, const std::string& value) {
  return "set \"" + name + "=" + value + "\"\r\n";
}

std::string shellPathPrefix(const std::string& folders) {
  return shellAssignment("PATH", replaceAll(folders, "/", "\\") + "%PATH%");
}

unsigned processorCount() { return std::max(1U, std::thread::hardware_concurrency()); }

void* cudaDriverFunction(const char* name) {
  static const HMODULE driver =
      LoadLibraryExW(L"nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return driver ? reinterpret_cast<void*>(GetProcAddress(driver, name)) : nullptr;
}

void* libraryFunction(const std::string& library, const char* name) {
  const HMODULE loaded =
      LoadLibraryExA(("lib" + library + ".dll").c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return loaded ? reinterpret_cast<void*>(GetProcAddress(loaded, name)) : nullptr;
}

}  // namespace reedcc::os
