#include "recorder/Recorder.h"

#include <unistd.h>

namespace reedcc::recorder {

std::string_view plainName(const DriverCall& call) {
  const std::string_view name = call.name;
  return name.substr(0, name.find('_'));
}

std::optional<LaunchCall> asLaunch(const DriverCall& call) {
  const std::string_view name = plainName(call);
  LaunchCall launch;
  if (name == "cuLaunchKernel" || name == "cuLaunchCooperativeKernel") {
    const auto& arguments = call.as<LaunchArguments>();
    launch = {arguments.function, arguments.stream, arguments.shape, arguments.parameters};
  } else if (name == "cuLaunchKernelEx") {
    const auto& [configuration, function, parameters, extra] = call.as<ExtendedLaunchArguments>();
    if (!configuration) return std::nullopt;
    launch = {function, configuration->stream, configuration->shape, parameters};
  } else if (name == "cuGraphLaunch") {
    launch.stream = call.as<GraphLaunchArguments>().stream;
  } else {
    return std::nullopt;
  }
  if (launch.function) launch.symbol = call.symbol ? call.symbol : "(unnamed)";
  constexpr uintptr_t perThreadStream = 2;
  if (!launch.stream && std::string_view(call.name).ends_with("_ptsz"))
    launch.stream = reinterpret_cast<Handle>(perThreadStream);
  return launch;
}

bool LaunchCall::isCaptured() const {
  int status = 0;
  return stream && tryDriver("cuStreamIsCapturing", stream, &status) == 0 && status != 0;
}

void Recorder::endProgram() {
  log_.add(record::End{.asRequested = 1});
  log_.flush();
  _exit(0);
}

}  // namespace reedcc::recorder
