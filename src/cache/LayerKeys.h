// Where the layers of one pass over one source are filed.
#pragma once

#include "cache/Layer.h"
#include "cache/Macros.h"
#include "cache/Reading.h"
#include "model/Plan.h"

namespace reedcc {

class LayerKeys {
 public:
  LayerKeys(const ClangPass& pass, const Reading& reading);

  const MacroFlags& macros() const { return macros_; }
  // Of the first `count` directives and of all flags but those of `macros`.
  const std::string& ofDirectives(size_t count) const { return keys_[count]; }
  // The macros that layers for so many directives have read. Empty if none has been tried.
  std::optional<Words> macrosRead(size_t count) const;
  void noteMacrosRead(const Layer& layer) const;
  // With the values that this compile gives to the macros named.
  std::string ofLayer(size_t count, bool instantiated, const Words& macroNames) const;
  // How this compile's macros differ in a way that the layer would have noticed, or empty.
  std::string macroMismatch(const Layer& layer) const;

 private:
  MacroFlags macros_;
  Words keys_;
};

// Through the links by which the shell came there.
fs::path workingFolderAsClangNamesIt();
// Of flags that take their value joined or as the next argument.
Words valuesOf(const Words& flags, std::initializer_list<std::string_view> names);

}  // namespace reedcc
