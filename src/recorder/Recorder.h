// The two ways to record a run, and what they share.
#pragma once

#include <optional>

#include "recorder/Cubins.h"
#include "recorder/Cuda.h"
#include "recorder/Log.h"

namespace reedcc::recorder {

// A call that launches a kernel or a graph.
struct LaunchCall {
  Handle function = nullptr;  // Null for a graph.
  Handle stream = nullptr;
  std::array<uint32_t, 7> shape = {};
  void** parameters = nullptr;
  std::string symbol;

  // A launch into a stream that is being captured runs nothing.
  bool isCaptured() const;
};

// The name of a driver call without its version and its kind of default stream.
std::string_view plainName(const DriverCall& call);
std::optional<LaunchCall> asLaunch(const DriverCall& call);

class Recorder {
 public:
  Recorder(const std::string& folder, const record::Settings& settings)
      : settings_(settings), log_(folder, settings) {}
  virtual ~Recorder() = default;

  // Comes before each call of the driver and after it, in the calling thread. Never throws.
  virtual void onCall(const DriverCall& call) = 0;
  virtual void onContextEnding(Handle context) = 0;
  void onModuleLoaded(std::string_view cubin) { cubins_.add(cubin); }

 protected:
  // Ends the program, which has made the last launch that was asked for.
  [[noreturn]] void endProgram();

  const record::Settings settings_;
  Log log_;
  Cubins cubins_;
};

// Each lasts as long as the process, since the driver may call it from any destructor.
Recorder& startChecking(const std::string& folder, const record::Settings& settings);
Recorder& startTiming(const std::string& folder, const record::Settings& settings);

}  // namespace reedcc::recorder
