#include "compare/Resources.h"

#include <algorithm>
#include <set>

#include "compare/Fatbins.h"
#include "compare/KernelNames.h"
#include "compare/Pairing.h"
#include "model/RegisterLimits.h"
#include "support/Bytes.h"

namespace reedcc::compare {
namespace {

struct BuiltKernel {
  std::string symbol;
  FunctionResources resources;
  bool isLinked;
};

using KernelsByArchitecture = std::map<std::string, std::vector<BuiltKernel>>;

// A relocatable kernel is in a program both as it was compiled and as it was linked.
void dropUnlinkedTwins(std::vector<BuiltKernel>& kernels) {
  std::set<std::string> linked;
  for (const BuiltKernel& kernel : kernels)
    if (kernel.isLinked) linked.insert(kernel.symbol);
  std::erase_if(kernels, [&](const BuiltKernel& kernel) {
    return !kernel.isLinked && linked.contains(kernel.symbol);
  });
}

KernelsByArchitecture kernelsIn(const std::string& file, const Words& selection) {
  constexpr uint16_t typeOffset = 16, executable = 2;
  KernelsByArchitecture kernels;
  try {
    forEachCubin(file, [&](const EmbeddedCubin& cubin) {
      const bool isLinked = valueAt<uint16_t>(cubin.bytes, typeOffset) == executable;
      for (const auto& [symbol, resources] : readResources(cubin.bytes))
        if (resources.isKernel && isSelected(symbol, selection))
          kernels[cubin.architecture].push_back({symbol, resources, isLinked});
    });
  } catch (Error& error) {
    if (error.cause == damagedFile().cause) error.cause = file + " is damaged";
    throw;
  }
  if (kernels.empty() && !selection.empty())
    throw Error{.cause = file + " has no kernel whose name holds " + join(selection, " or "),
                .fix = "leave out --kernel to see the names"};
  if (kernels.empty())
    throw Error{.cause = file + " holds no machine code of a kernel",
                .fix = "build it for a real GPU, as with -arch=sm_90; PTX has no registers yet"};
  for (auto& [architecture, list] : kernels) dropUnlinkedTwins(list);
  return kernels;
}

}  // namespace

unsigned largestBlockOf(const FunctionResources& kernel) {
  return std::min(largestBlock(kernel.registers), kernel.launchBound ? kernel.launchBound : ~0U);
}

bool KernelResources::hasShrunk() const {
  return isPaired() && largestBlockOf(*builds[Candidate]) < largestBlockOf(*builds[Reference]);
}

std::vector<KernelResources> compareResources(const std::array<std::string, 2>& files,
                                              const Words& kernels) {
  std::array builds = {kernelsIn(files[Reference], kernels), kernelsIn(files[Candidate], kernels)};
  std::set<std::string> architectures;
  for (const KernelsByArchitecture& build : builds)
    for (const auto& [architecture, list] : build) architectures.insert(architecture);

  std::vector<KernelResources> rows;
  for (const std::string& architecture : architectures) {
    std::array<Words, 2> symbols;
    for (const Side side : {Reference, Candidate})
      for (const BuiltKernel& kernel : builds[side][architecture])
        symbols[side].push_back(kernel.symbol);
    for (const KernelPair& pair : pairKernels(symbols, /*isInLaunchOrder=*/false)) {
      KernelResources& row = rows.emplace_back(KernelResources{.architecture = architecture});
      for (const Side side : {Candidate, Reference}) {
        if (!pair[side]) continue;
        row.symbol = symbols[side][*pair[side]];
        row.builds[side] = builds[side][architecture][*pair[side]].resources;
      }
    }
  }
  std::ranges::sort(rows, {}, [](const KernelResources& row) {
    return std::tuple(!row.hasShrunk(), !row.isPaired(), std::string_view(row.symbol),
                      std::string_view(row.architecture));
  });
  return rows;
}

Verdict verdictOn(const std::vector<KernelResources>& kernels) {
  if (std::ranges::any_of(kernels, &KernelResources::hasShrunk)) return Verdict::Differs;
  return std::ranges::all_of(kernels, &KernelResources::isPaired) ? Verdict::Agrees
                                                                  : Verdict::CouldNotTell;
}

}  // namespace reedcc::compare
