#pragma once

#include <memory>

#include "os/Files.h"
#include "support/Text.h"

namespace reedcc {

// A precompiled header, on top of those that hold the directives before its own; or the record of
// why there can be none.
struct Layer {
  // A stamp spares reading the file again. It is zero until the file is known to be at rest.
  struct File {
    std::string path;  // As clang spelled it.
    bool isSystem = true;
    uint64_t hash = 0;
    os::FileStamp stamp;
    uint64_t identity = 0;  // As last seen.
  };
  // Names that clang looked for in one folder, and did not find. Those of folders end in a slash.
  struct NegativeLookups {
    std::string folder;
    Words names;
    os::FileStamp stamp;
  };
  enum class Verdict : char {
    Made,
    Unfit,            // No layer can end here.
    NoChaining,       // One can, but not on top of another.
    NoInstantiation,  // One can, if it leaves the instantiations to its readers.
  };

  std::string key;
  size_t directiveCount = 0;  // With those of the layers below.
  std::shared_ptr<const Layer> below;
  // Whether it has done the instantiations that the headers ask for. Nothing is built on such a
  // layer, since more headers would probably change them.
  bool instantiated = false;
  size_t pendingInstantiations = 0;  // With those of the layers below.

  Verdict verdict = Verdict::Made;
  std::string reason;
  size_t fitCount = 0;  // If it is unfit: this many directives probably are not.

  File precompiled;
  std::string messages;
  std::vector<File> headers;
  Words headerNames;  // All that were searched for.
  std::vector<NegativeLookups> negativeLookups;
  Words searchFolders;
  // Which of the stack's paths lead to one file or folder: #pragma once and the search go by that.
  uint64_t aliases = 0;
  Words readMacros;                   // The -D flags that it or a layer below has read.
  std::vector<uint32_t> identifiers;  // Sorted hashes. Any of these would be read if defined.

  bool usable() const { return verdict == Verdict::Made; }
  bool mentions(const std::string& identifier) const;
};
using LayerPointer = std::shared_ptr<const Layer>;

uint32_t identifierHash(std::string_view identifier);

// Null unless the layer, those below it and all that they were made from are unchanged. If there is
// one that is out of date, `change` says why.
LayerPointer loadLayer(const std::string& key, std::string& change);
// Returns why not, if a header has changed since clang read it or the cache can't be written.
std::string saveLayer(Layer& layer);
void discardLayer(const Layer& layer);

}  // namespace reedcc
