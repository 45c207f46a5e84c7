#include "recorder/Cubins.h"

#include "support/Error.h"

namespace reedcc::recorder {

void Cubins::add(std::string_view cubin) try {
  // Bounds the memory of a program that loads a module again and again.
  constexpr size_t mostNamesakes = 64;
  const auto data = std::make_shared<const CubinData>(readData(cubin));
  const auto functions = readResources(cubin);
  const std::lock_guard lock(mutex_);
  for (const auto& [symbol, resources] : functions) {
    if (!resources.isKernel) continue;
    std::vector<Kernel>& namesakes = kernels_[symbol];
    namesakes.insert(namesakes.begin(), {resources, data});
    if (namesakes.size() > mostNamesakes) namesakes.pop_back();
  }
} catch (const Error&) {
  return;
}

std::vector<Cubins::Kernel> Cubins::find(const std::string& symbol) const {
  const std::lock_guard lock(mutex_);
  const auto found = kernels_.find(symbol);
  return found == kernels_.end() ? std::vector<Kernel>() : found->second;
}

}  // namespace reedcc::recorder
