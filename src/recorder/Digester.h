// Computes digests of device memory on the device, so that its bytes need not come to the host.
#pragma once

#include <vector>

#include "compare/RecordFormat.h"
#include "recorder/Cuda.h"

namespace reedcc::recorder {

// It belongs to the context that is current when it is first used, and ends with that.
class Digester {
 public:
  struct Chunk {
    Address address;
    uint64_t size;
  };
  struct Result {
    uint64_t digest, holdsAddresses;
  };

  // Both throw Error.
  void setChunks(const std::vector<Chunk>& chunks);
  std::vector<Result> digest(uint32_t fill, record::AddressWindows windows);

 private:
  Handle kernel_ = nullptr;
  Address chunks_ = 0, results_ = 0;
  size_t count_ = 0, capacity_ = 0;
};

}  // namespace reedcc::recorder
