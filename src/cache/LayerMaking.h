// The run of clang that makes a layer.
#pragma once

#include "cache/Layer.h"
#include "cache/Macros.h"
#include "cache/Prefix.h"
#include "model/Plan.h"

namespace reedcc {

struct LayerOrder {
  const ClangPass& pass;
  const Words& flags;  // In place of the shared ones of the pass.
  const std::vector<Directive>& directives;
  const MacroFlags& macros;
  // Rewritten while clang is getting on.
  std::string progressFile;
};

// `layer` comes with its key, count, layer below and whether to instantiate; the rest is filled in.
// False if it fails through no fault of the headers, as on a full disk.
bool precompile(const LayerOrder& order, Layer& layer);

// clang's flags to run one of the plugin's actions.
Words pluginFlags(const std::string& action, const Words& arguments);
Words layerFlags(const Layer& layer);

}  // namespace reedcc
