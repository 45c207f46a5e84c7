#pragma once

#include "cache/Layer.h"
#include "cache/Prefix.h"
#include "model/Plan.h"

namespace reedcc {

// The layers of one pass over one source: the prelude at the bottom, then leading directives.
class LayerStack {
 public:
  LayerStack(const ClangPass& pass, const std::vector<Directive>& directives);

  // The layer to compile with, made now if it is worth making. Null if there can be none.
  LayerPointer prepare();
  bool madeAny() const { return madeAny_; }

 private:
  LayerPointer obtain(size_t directiveCount, const LayerPointer& below);
  LayerPointer make(size_t directiveCount, const LayerPointer& below);

  const ClangPass& pass_;
  const std::vector<Directive>& directives_;
  Words keys_;  // For each number of directives.
  bool madeAny_ = false;
};

// Through the links by which the shell came there.
fs::path workingFolderAsClangNamesIt();
// clang's flags to run one of the plugin's actions.
Words pluginFlags(const std::string& action, const Words& arguments);
Words layerFlags(const Layer& layer);

}  // namespace reedcc
