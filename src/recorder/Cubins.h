// What is known of the cubins that the driver has loaded. Any thread may call it.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "support/CubinResources.h"

namespace reedcc::recorder {

class Cubins {
 public:
  struct Kernel {
    FunctionResources resources;
    std::shared_ptr<const CubinData> data;
  };

  // A cubin that can't be read is left out, and so its kernels are not found.
  void add(std::string_view cubin);
  // Several files may each have a kernel of one name. The one that was loaded last comes first.
  std::vector<Kernel> find(const std::string& symbol) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<Kernel>> kernels_;
};

}  // namespace reedcc::recorder
