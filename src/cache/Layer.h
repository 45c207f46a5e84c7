#pragma once

#include <memory>

#include "os/Files.h"
#include "support/Text.h"

namespace reedcc {

// A precompiled header, on top of those that hold the directives before its own.
struct Layer {
  // A stamp spares reading the file again. It is zero until the file is known to be at rest.
  struct File {
    std::string path;  // As clang spelled it.
    bool isSystem = true;
    uint64_t hash = 0;
    os::FileStamp stamp;
  };
  // Names that clang looked for in one folder, and did not find.
  struct Gap {
    std::string folder;
    Words names;
    os::FileStamp stamp;
  };

  std::string key;
  size_t directiveCount = 0;  // With those of the layers below.
  std::shared_ptr<const Layer> below;
  File precompiled;  // Its path is empty if these directives can't be precompiled.
  std::string messages;
  std::vector<File> headers;
  std::vector<Gap> gaps;

  bool usable() const { return !precompiled.path.empty(); }
};
using LayerPointer = std::shared_ptr<const Layer>;

// Null unless the layer, those below it and all that they were made from are unchanged.
LayerPointer loadLayer(const std::string& key);
// Fills in the headers and gaps from the plugin's trace. False if the trace forbids reuse.
bool readTrace(Layer& layer, const std::string& trace);
// False if a header has changed since clang read it, or the cache can't be written.
bool saveLayer(Layer& layer);

}  // namespace reedcc
