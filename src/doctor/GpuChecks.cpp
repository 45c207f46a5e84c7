#include "doctor/GpuChecks.h"

#include "model/Advice.h"
#include "os/Environment.h"
#include "os/Process.h"
#include "plan/Architectures.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// Values of CUresult.
constexpr int stubLibrary = 34, noDevice = 100, driverMismatch = 803,
              compatibilityUnsupported = 804;

template <typename... Arguments>
int callDriver(const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(os::cudaDriverFunction(name));
  return function ? function(arguments...) : -1;
}

std::string cudaVersion(int number) {
  return "CUDA " + std::to_string(number / 1000) + "." + std::to_string(number % 1000 / 10);
}

Error startFailure(int status) {
  if (status == stubLibrary)
    return {.cause = "the libcuda.so.1 that gets loaded is the toolkit's stub, which is for links",
            .fix = "take the stubs folder out of LD_LIBRARY_PATH"};
  if (status == driverMismatch)
    return {.cause = "the driver's library and its kernel module have different versions",
            .fix = "reboot, to finish the driver's update"};
  if (status == compatibilityUnsupported)
    return {.cause = "the driver library from cuda-compat does not support this GPU",
            .fix = "remove it (Debian: apt remove 'cuda-compat-*')"};
  const char* name = "an unknown error";
  callDriver("cuGetErrorName", status, &name);
  return {.cause = "the driver does not start: " + std::string(name ? name : "an unknown error"),
          .fix = "see what `nvidia-smi` says; after a suspend or an update, reboot"};
}

std::string checkDriver(int status, int version, const Toolkit& toolkit) {
  if (status != 0 && status != noDevice) throw startFailure(status);
  if (status == 0 && version / 1000 < toolkit.major)
    throw Error{
        .cause = "the driver runs programs up to " + cudaVersion(version) +
                 ", and the toolkit is CUDA " + toolkit.version(),
        .fix = "update NVIDIA's driver" + (version / 1000 == 12 ? ", or " + getCuda12 : "")};
  return "for " + cudaVersion(version);
}

Check noGpu() {
  if (const std::string visible = os::environment("CUDA_VISIBLE_DEVICES"); !visible.empty())
    return {"gpu", Status::Absent, "CUDA_VISIBLE_DEVICES=" + visible + " leaves no GPU visible",
            os::howToUnset({"CUDA_VISIBLE_DEVICES"})};
  return {"gpu", Status::Absent, "the driver finds no GPU",
          "in a container, start it with --gpus all; and check that CUDA_VISIBLE_DEVICES is unset"};
}

std::string checkGpu(int capability, const Toolkit& toolkit) {
  char name[256] = "GPU";
  callDriver("cuDeviceGetName", static_cast<char*>(name), int(sizeof name), 0);
  const std::string gpu = std::string(name) + ", sm_" + std::to_string(capability);
  if (!toolkit.architectures.empty() && capability < numberOf(toolkit.architectures.front()))
    throw Error{
        .cause =
            "the " + gpu + ", is older than any that CUDA " + toolkit.version() + " builds for",
        .fix = capability >= 50
                   ? getCuda12
                   : "use a newer GPU: CUDA 12, the oldest that reedcc takes, starts at sm_50"};
  return gpu;
}

std::string checkRun(const BuildChecks& build, int capability) {
  const std::string own = "-arch=sm_" + std::to_string(capability);
  const os::ProcessResult result = os::runCaptured({build.program()});
  if (result.succeeded()) return "a kernel gave the right answer";
  const std::string said = trim(result.errors);
  if (contains(said, "NoKernelImage"))
    throw Error{.cause = "the program holds no code for this GPU", .fix = "build with " + own};
  if (contains(said, "UnsupportedPtxVersion"))
    throw Error{.cause = "the driver is older than the toolkit, and cannot compile its PTX",
                .fix = "build with " + own + ", or update NVIDIA's driver"};
  throw Error{.cause = "a small CUDA program fails: " +
                       (said.starts_with("cudaSuccess") ? "its result is wrong" : said),
              .fix = "see whether `nvidia-smi` shows the GPU as full, busy or faulty"};
}

}  // namespace

void addGpuChecks(DoctorReport& report, const BuildChecks& build) {
  const Toolchain& tools = build.tools();
  std::vector<int> gpus;
  if (!os::cudaDriverFunction("cuInit")) {
    report.checks.push_back(
        {"driver", Status::Absent, "NVIDIA's driver is not installed",
         "to run programs here, install it; start a container with --gpus all"});
  } else {
    int version = 0;
    callDriver("cuDriverGetVersion", &version);
    const int status = callDriver("cuInit", 0U);
    report.add("driver", {}, [&] { return checkDriver(status, version, tools.toolkit); });
    gpus = os::installedGpus();
  }
  if (report.passed("driver") && gpus.empty())
    report.checks.push_back(noGpu());
  else
    report.add("gpu", {"driver"}, [&] { return checkGpu(gpus.front(), tools.toolkit); });

  if (report.passed("gpu") && tools.target != os::nativeTarget)
    report.checks.push_back({"run", Status::Skipped, "the program is for " + tools.target});
  else
    report.add("run", {"build", "gpu"}, [&] { return checkRun(build, gpus.front()); });
}

}  // namespace reedcc
