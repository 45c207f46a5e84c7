#include "cache/Reading.h"

#include "cache/LibraryIncludes.h"
#include "os/Environment.h"

namespace reedcc {

Reading Reading::asWritten(const ClangPass& pass, std::vector<Directive> directives) {
  return {.directives = std::move(directives), .libraryFlags = pass.sharedFlags};
}

std::optional<Reading> Reading::inCommon(const ClangPass& pass, std::vector<Directive> directives) {
  if (!os::environment("CPATH").empty() || !os::environment("CPLUS_INCLUDE_PATH").empty())
    return std::nullopt;
  const ProjectFolders project(pass);
  const LibraryIncludes library = sortLibraryIncludes(directives);
  if (!project.firstHolding(library.names).empty() ||
      !project.firstHolding(pass.preincludes).empty())
    return std::nullopt;
  return Reading{std::move(directives), library.names.size(), library.toolkitCount,
                 project.flagsWithoutThem(), project};
}

}  // namespace reedcc
