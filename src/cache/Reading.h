// How the layers of one pass read the start of its source.
#pragma once

#include "cache/Prefix.h"
#include "cache/ProjectFolders.h"

namespace reedcc {

struct Reading {
  // The order and the flags of a compile without the cache.
  static Reading asWritten(const ClangPass& pass, std::vector<Directive> directives);
  // The libraries' headers in a way that other sources and commands share. Empty if a header of the
  // project's has the name of one of them.
  static std::optional<Reading> inCommon(const ClangPass& pass, std::vector<Directive> directives);

  std::vector<Directive> directives;
  // Layers that hold no more directives than this are made with `libraryFlags`.
  size_t libraryCount = 0;
  size_t toolkitCount = 0;
  Words libraryFlags;
  std::optional<ProjectFolders> leftOut;
};

}  // namespace reedcc
