// Records what each launch changes in memory. Launches and copies run one at a time, and each
// launch is waited for, so that a change has one cause.
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <set>
#include <utility>

#include "compare/KernelNames.h"
#include "recorder/MemoryWatch.h"
#include "recorder/Recorder.h"

namespace reedcc::recorder {
namespace {

using record::Gap;
using record::Memory;

struct GapCause {
  std::string_view call;
  Gap::Effect effect;
  std::string_view what;
};

constexpr GapCause gapCauses[] = {
    {"cuTexObjectCreate", Gap::ReadsAnyRegion, "textures"},
    {"cuTensorMapEncodeIm2col", Gap::ReadsAnyRegion, "tensor maps"},
    {"cuTensorMapEncodeTiled", Gap::ReadsAnyRegion, "tensor maps"},
    {"cuArrayCreate", Gap::UnseenInput, "CUDA arrays"},
    {"cuArray3DCreate", Gap::UnseenInput, "CUDA arrays"},
    {"cuMipmappedArrayCreate", Gap::UnseenInput, "CUDA arrays"},
    {"cuSurfObjectCreate", Gap::UnseenOutput, "surfaces"},
    {"cuMemMap", Gap::UnseenOutput, "memory from cuMemMap"},
    {"cuIpcOpenMemHandle", Gap::UnseenOutput, "another process's memory"},
    {"cuMemPoolImportPointer", Gap::UnseenOutput, "another process's memory"},
    {"cuExternalMemoryGetMappedBuffer", Gap::UnseenOutput, "external memory"},
    {"cuGraphicsResourceGetMappedPointer", Gap::UnseenOutput, "graphics buffers"},
    {"cuGraphAddMemAllocNode", Gap::UnseenOutput, "a graph's own allocations"},
    {"cuLaunchGrid", Gap::UnseenOutput, "launches by cuLaunchGrid"},
    {"cuLaunchCooperativeKernelMultiDevice", Gap::UnseenOutput, "launches on several GPUs"},
};

constexpr std::pair<std::string_view, Memory> allocators[] = {
    {"cuMemAlloc", Memory::Device},      {"cuMemAllocManaged", Memory::Managed},
    {"cuMemAllocAsync", Memory::Pooled}, {"cuMemAllocFromPoolAsync", Memory::Pooled},
    {"cuMemAllocHost", Memory::Pinned},  {"cuMemHostAlloc", Memory::Pinned},
};

// Each compiler has its own strings, virtual tables and tables of constants.
bool isCompilersOwn(std::string_view variable) {
  return contains(variable, "$") ||
         startsWithAny(variable, {"_ZT", "__cudart", "__const", "__unnamed", "__PRETTY_FUNCTION__",
                                  "__func__", "__FUNCTION__", ".", "__CNPRT", "__nv_reservedSMEM"});
}

Handle currentContext() {
  Handle context = nullptr;
  tryDriver("cuCtxGetCurrent", &context);
  return context;
}

class Checker final : public Recorder {
 public:
  Checker(const std::string& folder, const record::Settings& settings)
      : Recorder(folder, settings), memory_(log_, settings.fill) {}

  void onCall(const DriverCall& call) override {
    // Held from the start of a call to its end.
    thread_local bool holdsTurn = false;
    if (!call.hasReturned) {
      if (stopped_ || !concernsMemory(plainName(call))) return;
      turn_.lock();
      holdsTurn = true;
    }
    if (!holdsTurn) return;
    try {
      if (!stopped_) call.hasReturned ? after(call) : before(call);
    } catch (const Error& error) {
      stop(error.cause);
    }
    if (!call.hasReturned) return;
    holdsTurn = false;
    turn_.unlock();
  }

  void onContextEnding(Handle context) override {
    const std::lock_guard lock(turn_);
    if (context != context_) return;
    memory_.releaseAll();
    forgetKernels();
    context_ = nullptr;
  }

 private:
  struct Kernel {
    uint32_t number = 0;
    bool isSelected = true;
    std::optional<std::vector<record::Parameter>> parameters;
  };

  static bool concernsMemory(std::string_view name) {
    return startsWithAny(name, {"cuLaunch", "cuGraphLaunch", "cuGraphAddKernelNode",
                                "cuGraphAddNode", "cuMem", "cuModuleGetGlobal", "cuLibraryGet",
                                "cuStreamBeginCapture", "cuStreamEndCapture"}) ||
           name.ends_with("Unload") ||
           std::ranges::find(gapCauses, name, &GapCause::call) != std::end(gapCauses);
  }

  void before(const DriverCall& call) {
    const std::string_view name = plainName(call);
    if (const auto launch = asLaunch(call)) {
      launch->isCaptured() ? noteGraphKernel(launch->function) : beginLaunch(*launch);
    } else if (name.starts_with("cuMemFree")) {
      memory_.release(call.as<Address>());
    } else if (name == "cuMemHostUnregister") {
      memory_.release(deviceAddressOf(call.as<void*>()));
    } else if (name.ends_with("Unload")) {
      // Those of other modules are found again at their next launches.
      memory_.releaseVariables();
      forgetKernels();
    }
  }

  void after(const DriverCall& call) {
    const std::string_view name = plainName(call);
    if (launch_) return finishLaunch(*call.result);
    if (name == "cuStreamEndCapture" && captures_ > 0) --captures_;
    if (*call.result != 0) return;
    if (name.starts_with("cuStreamBeginCapture")) ++captures_;
    if (name == "cuGraphAddNode") graphsAreKnown_ = false;
    if (name == "cuGraphAddKernelNode") noteGraphKernel(call.as<KernelNodeArguments>().kernel());
    for (const GapCause& cause : gapCauses)
      if (name == cause.call) noteGap(cause.effect, cause.what);
    for (const auto& [allocator, memory] : allocators)
      if (name == allocator)
        addAllocation(*call.as<AllocationArguments>().address, call.as<AllocationArguments>().size,
                      memory);
    if (name == "cuMemAllocPitch") {
      const auto& [address, pitch, width, height] = call.as<PitchedAllocationArguments>();
      addAllocation(*address, *pitch * height, Memory::Device);
    } else if (name == "cuMemHostRegister" && isInWatchedContext()) {
      const auto& [address, size] = call.as<RegistrationArguments>();
      memory_.addAllocation(deviceAddressOf(address), size, Memory::Pinned);
    } else if (name == "cuModuleGetGlobal" || name == "cuLibraryGetGlobal" ||
               name == "cuLibraryGetManaged") {
      // The program may hand this address to a kernel of another module.
      const auto& variable = call.as<VariableArguments>();
      Address address = 0;
      size_t size = 0;
      if (tryDriver(call.name, &address, &size, variable.module, variable.name) == 0 &&
          isInWatchedContext() && !isCompilersOwn(variable.name))
        memory_.addVariable(address, size, variable.name);
    }
  }

  void forgetKernels() {
    kernels_.clear();
    if (!graphKernels_.empty()) graphsAreKnown_ = false;
  }

  static Address deviceAddressOf(void* hostAddress) {
    auto address = reinterpret_cast<Address>(hostAddress);
    tryDriver("cuMemHostGetDevicePointer_v2", &address, hostAddress, 0U);
    return address;
  }

  bool isInWatchedContext() {
    const Handle context = currentContext();
    if (!context_) context_ = context;
    if (context != context_) noteGap(Gap::UnseenOutput, "a second GPU or context");
    return context && context == context_;
  }

  void addAllocation(Address address, uint64_t size, Memory memory) {
    if (memory == Memory::Pooled && captures_ > 0)
      return noteGap(Gap::UnseenOutput, "a graph's own allocations");
    if (!isInWatchedContext()) return;
    memory_.addAllocation(address, size, memory);
    // Waiting would end a capture. A failure is that of an earlier kernel, and is logged with it.
    if (captures_ == 0 && tryDriver("cuCtxSynchronize") == 0) memory_.fill(address, size);
  }

  void noteGap(Gap::Effect effect, std::string_view what) {
    if (gaps_.insert(what).second) log_.add(Gap{effect}, what);
  }

  // Null unless every variable that the kernel's module may have is found, and is now watched.
  std::shared_ptr<const CubinData> watchVariables(Handle function, const std::string& symbol) {
    Handle module = nullptr;
    if (tryDriver("cuFuncGetModule", &module, function) != 0) return nullptr;
    std::shared_ptr<const CubinData> best;
    for (const Cubins::Kernel& kernel : cubins_.find(symbol)) {
      bool foundAll = true;
      for (const std::string& variable : kernel.data->variables) {
        if (isCompilersOwn(variable)) continue;
        Address address = 0;
        size_t size = 0;
        if (tryDriver("cuModuleGetGlobal_v2", &address, &size, module, variable.c_str()) == 0)
          memory_.addVariable(address, size, variable);
        else
          foundAll = false;
      }
      if (foundAll && (!best || kernel.data->usesHeap)) best = kernel.data;
    }
    return best;
  }

  static std::optional<std::vector<record::Parameter>> parametersOf(Handle function) {
    constexpr int pastTheLast = 1;
    std::vector<record::Parameter> parameters;
    for (size_t offset = 0, size = 0;;) {
      const int status =
          tryDriver("cuFuncGetParamInfo", function, parameters.size(), &offset, &size);
      if (status == pastTheLast) return parameters;
      if (status != 0) return std::nullopt;
      parameters.push_back({uint32_t(offset), uint32_t(size)});
    }
  }

  // The runtime launches a library's kernel, whose module may not be loaded yet.
  static Handle loadedFunction(Handle kernel) {
    Handle function = kernel, module = nullptr;
    if (tryDriver("cuFuncGetModule", &module, kernel) != 0)
      tryDriver("cuKernelGetFunction", &function, kernel);
    return function;
  }

  // A graph does not name its kernels, so their modules are looked at as it is built.
  void noteGraphKernel(Handle kernel) {
    if (!isInWatchedContext() || !graphKernels_.insert(kernel).second) return;
    const Handle function = kernel ? loadedFunction(kernel) : nullptr;
    const char* symbol = "";
    if (function) tryDriver("cuFuncGetName", &symbol, function);
    const auto data = function ? watchVariables(function, symbol) : nullptr;
    if (!data || data->usesHeap) graphsAreKnown_ = false;
  }

  const Kernel& kernelOf(const LaunchCall& call, bool canWatch) {
    const auto [entry, isNew] =
        kernels_.try_emplace({call.function, call.function ? canWatch : graphsAreKnown_});
    Kernel& kernel = entry->second;
    if (!isNew) return kernel;
    kernel.number = kernelCount_++;
    kernel.isSelected = compare::isSelected(call.symbol, settings_.kernels);
    record::Kernel description = {.variablesKnown = !call.function && graphsAreKnown_};
    if (call.function && canWatch) {
      const Handle function = loadedFunction(call.function);
      if (const auto data = watchVariables(function, call.symbol))
        description = {.variablesKnown = 1, .usesHeap = data->usesHeap};
      kernel.parameters = parametersOf(function);
    }
    log_.add(description, call.symbol);
    return kernel;
  }

  static std::string argumentsOf(const std::vector<record::Parameter>& parameters, void** values) {
    std::string table, bytes;
    for (const record::Parameter& parameter : parameters) {
      table += bytesOf(parameter);
      bytes.resize(parameter.offset);
      bytes.append(static_cast<const char*>(*values++), parameter.size);
    }
    return table + bytes;
  }

  void beginLaunch(const LaunchCall& call) {
    if (!log_.claim()) {
      stopped_ = true;
      return;
    }
    if (log_.isFull()) {
      stop("the record has outgrown --disk");
      _exit(0);
    }
    thread_local const uint32_t thread = threadCount_++;
    record::Launch launch = {.thread = thread, .shape = call.shape};
    if (captures_ > 0) launch.watch = record::Launch::DuringCapture;
    if (!isInWatchedContext()) launch.watch = record::Launch::OtherContext;
    const Kernel& kernel = kernelOf(call, launch.watch == record::Launch::Watched);
    launch.kernel = kernel.number;
    if (++launches_ < settings_.firstLaunch || !kernel.isSelected)
      launch.watch = record::Launch::NotSelected;

    std::string arguments;
    if (launch.watch == record::Launch::Watched) {
      callDriver("cuCtxSynchronize");
      memory_.logChanges(/*byKernel=*/false);
      launch.argumentsKnown = kernel.parameters && (call.parameters || kernel.parameters->empty());
    }
    if (launch.argumentsKnown) {
      launch.parameterCount = uint32_t(kernel.parameters->size());
      arguments = argumentsOf(*kernel.parameters, call.parameters);
    }
    log_.add(launch, arguments);
    log_.flush();
    log_.reportProgress(launches_);
    launch_ = launch;
  }

  void finishLaunch(int status) {
    const bool isWatched = std::exchange(launch_, std::nullopt)->watch == record::Launch::Watched;
    const int fault = isWatched ? tryDriver("cuCtxSynchronize") : 0;
    if (isWatched && fault == 0) memory_.logChanges(/*byKernel=*/true);
    if (fault != 0) status = fault;
    log_.add(record::Outcome{}, status == 0 ? "" : driverErrorName(status));
    log_.flush();
    if (launches_ == settings_.lastLaunch) endProgram();
    if (fault != 0) stop("a kernel has failed");
  }

  void stop(const std::string& reason) {
    stopped_ = true;
    log_.add(record::End{}, reason);
    try {
      if (log_.claim()) log_.flush();
    } catch (const Error&) {
      // The disk is full. A log that just ends would pass for that of a program that launched less.
      log_.abandon();
    }
  }

  std::recursive_mutex turn_;
  std::atomic<bool> stopped_ = false;
  MemoryWatch memory_;
  Handle context_ = nullptr;
  std::map<std::pair<Handle, bool>, Kernel> kernels_;
  std::set<Handle> graphKernels_;
  bool graphsAreKnown_ = true;
  std::set<std::string_view> gaps_;
  std::optional<record::Launch> launch_;
  uint64_t launches_ = 0;
  uint32_t kernelCount_ = 0, threadCount_ = 0, captures_ = 0;
};

}  // namespace

Recorder& startChecking(const std::string& folder, const record::Settings& settings) {
  return *new Checker(folder, settings);
}

}  // namespace reedcc::recorder
