#include "os/Environment.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include "os/Files.h"

namespace reedcc::os {
namespace {

std::string userRoot(const char* variable, const char* underHome) {
  if (std::string root = environment(variable); !root.empty()) return root;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + underHome;
}

}  // namespace

const char pathListSeparator = ':';
const char* const executableSuffix = "";
const char* const sharedLibrarySuffix = ".so";
const char* const nativeTarget = "";
const char* const temporaryFolderVariable = "TMPDIR";

Words commandLine(int count, char** values) { return {values, values + count}; }

// A stream that the caller closed stays unusable, and no file that is opened takes its place.
void prepareProcess() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

std::string environment(const std::string& name) {
  const char* value = getenv(name.c_str());
  return value ? value : "";
}

void setEnvironment(const std::string& name, const std::string& value) {
  if (value.empty())
    unsetenv(name.c_str());
  else
    setenv(name.c_str(), value.c_str(), /*replace=*/1);
}

std::string executablePath() {
  static const std::string path = realPath("/proc/self/exe");
  return path;
}

std::string userCacheRoot() { return userRoot("XDG_CACHE_HOME", "/.cache"); }

std::string userDataRoot() { return userRoot("XDG_DATA_HOME", "/.local/share"); }

bool isExecutable(const std::string& path) {
  return access(path.c_str(), X_OK) == 0 && isFile(path);
}

std::string whereToGet(const std::string& debianPackage) {
  return "(Debian: apt install " + debianPackage + ")";
}

std::string howToUnset(const Words& variables) { return "unset " + join(variables, " and "); }

std::string shellAssignment(const std::string& name, const std::string& value) {
  return "export " + name + "=" + shellQuote(value) + "\n";
}

std::string shellPathPrefix(const std::string& folders) {
  return "export PATH=" + shellQuote(folders) + "\"$PATH\"\n";
}

unsigned processorCount() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void* cudaDriverFunction(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
  return driver ? dlsym(driver, name) : nullptr;
}

void* libraryFunction(const std::string& library, const char* name) {
  void* const loaded = dlopen(("lib" + library + ".so.1").c_str(), RTLD_LAZY);
  return loaded ? dlsym(loaded, name) : nullptr;
}

}  // namespace reedcc::os
