#pragma once

#include "os/Files.h"

namespace reedcc {

// Of the many compilers that a parallel build starts, one makes a layer and the rest wait, but only
// while that one gets on: it may have been suspended.
class Turn {
 public:
  // Throws LayerInProgress while another compiler is making the layer.
  explicit Turn(const std::string& key);
  ~Turn();

  // False if the cache can't be written.
  bool taken() const { return lock_->held(); }
  // To be rewritten now and then while the layer is made.
  const std::string& progressFile() const { return progressFile_; }

 private:
  std::optional<os::FileLock> lock_;
  std::string progressFile_;
};

}  // namespace reedcc
