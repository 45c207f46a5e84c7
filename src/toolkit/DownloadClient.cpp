#include "toolkit/DownloadClient.h"

#include "discover/Discover.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::optional<DownloadClient> findPip() {
  // The zip for Windows brings one. -I keeps another Python's settings out of it.
  if (const std::string own = os::findProgram(installPrefix() + "/libexec/python/python");
      !own.empty())
    return {{{own, "-I", "-m", "pip"}}};
  for (const char* name : {"pip3", "pip"})
    if (const std::string pip = os::findProgram(name); !pip.empty()) return {{{pip}}};
  for (const char* name : {"python3", "python", "py"}) {
    const std::string python = os::findProgram(name);
    if (!python.empty() && os::runCaptured({python, "-m", "pip", "--version"}).succeeded())
      return {{{python, "-m", "pip"}}};
  }
  return std::nullopt;
}

std::optional<DownloadClient> findUv() {
  for (const std::string& name : Words{"uv", installPrefix() + "/bin/uv"})
    if (const std::string uv = os::findProgram(name); !uv.empty()) return {{{uv, "pip"}, true}};
  return std::nullopt;
}

// With --target pip moves the folder that it has just filled, and fails if a virus scanner still
// holds a file in it.
bool installsToPrefix(const DownloadClient& client) {
  return !client.isUv && isWindows(os::nativeTarget);
}

}  // namespace

std::string unpackedFolder(const DownloadClient& client, const Download& download) {
  return download.destination + (installsToPrefix(client) ? "/Lib/site-packages" : "");
}

DownloadClient findDownloadClient(const std::string& name) {
  // pip first: uv does not read pip.conf, where most indexes and proxies are set.
  std::optional<DownloadClient> client;
  if (name != "uv") client = findPip();
  if (name != "pip" && !client) client = findUv();
  if (client) return *client;
  throw Error{.cause = "NVIDIA's wheels are installed through pip or uv, and " +
                       (name.empty() ? "neither is" : name + " is not") + " on PATH",
              .fix = "install one of them; Debian's package is python3-pip"};
}

std::string requirementsText(const std::vector<Wheel>& wheels) {
  std::string text;
  for (const Wheel& wheel : wheels)
    text += wheel.package + "==" + wheel.version +
            " --hash=sha256:" + join(wheel.hashes, " --hash=sha256:") + "\n";
  return text;
}

Words downloadCommand(const DownloadClient& client, const Download& download) {
  Words command = client.program;
  append(command, {"install", "--no-deps", "--require-hashes",
                   "--only-binary=:all:", installsToPrefix(client) ? "--prefix" : "--target",
                   download.destination, "-r", download.requirementsFile});
  if (installsToPrefix(client)) command.emplace_back("--ignore-installed");
  // A link into uv's cache would let a change to the toolkit reach the cache.
  append(command, client.isUv ? Words{"--link-mode=copy"} : Words{"--no-compile", "--no-user"});
  if (download.forWindows)
    command.emplace_back(client.isUv ? "--python-platform=windows" : "--platform=win_amd64");
  if (!download.wheelFolder.empty())
    append(command, {"--no-index", "--find-links", download.wheelFolder});
  return command;
}

}  // namespace reedcc
