// The entry point. The CUDA driver loads the library that CUDA_INJECTION64_PATH names when it
// starts, and calls InitializeInjection.
#include <cstdlib>
#include <filesystem>

#include "recorder/Recorder.h"

namespace reedcc::recorder {
namespace {

void onEvent(void* context, uint32_t domain, uint32_t event, const void* data) {
  Recorder& recorder = *static_cast<Recorder*>(context);
  if (domain == DriverCalls) {
    // Only the program's own calls count, and not those that the recorder makes meanwhile.
    thread_local unsigned depth = 0;
    const auto& call = *static_cast<const DriverCall*>(data);
    if (!call.hasReturned) ++depth;
    if (depth == 1) recorder.onCall(call);
    if (call.hasReturned && depth > 0) --depth;
    return;
  }
  const auto& change = *static_cast<const ResourceChange*>(data);
  if (event == ContextEnding) recorder.onContextEnding(change.context);
  if (event == ModuleLoaded && change.module->cubin)
    recorder.onModuleLoaded({change.module->cubin, change.module->size});
}

void start(const std::filesystem::path& settingsFile) {
  const auto settings = nlohmann::json::parse(std::ifstream(settingsFile)).get<record::Settings>();
  loadCupti(settings.cupti);
  Recorder& recorder =
      (settings.timing ? startTiming : startChecking)(settingsFile.parent_path(), settings);
  Handle subscriber = nullptr;
  callCupti("cuptiSubscribe", &subscriber, &onEvent, static_cast<void*>(&recorder));
  callCupti("cuptiEnableDomain", 1U, subscriber, DriverCalls);
  for (const ResourceEvent event : {ContextEnding, ModuleLoaded})
    callCupti("cuptiEnableCallback", 1U, subscriber, Resources, event);
}

}  // namespace
}  // namespace reedcc::recorder

extern "C" int InitializeInjection() {
  using namespace reedcc;
  const char* const settingsFile = std::getenv(record::settingsVariable);
  if (!settingsFile) return 1;
  const auto failureFile = std::filesystem::path(settingsFile).parent_path() / record::failureFile;
  try {
    recorder::start(settingsFile);
  } catch (const Error& error) {
    std::ofstream(failureFile) << error.cause;
  } catch (const std::exception& error) {
    std::ofstream(failureFile) << error.what();
  }
  return 1;
}
