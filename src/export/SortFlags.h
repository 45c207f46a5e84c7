// Takes a compiler's command line apart, so that an export can put it together as several.
#pragma once

#include "export/Names.h"
#include "export/Project.h"

namespace reedcc {

enum class Syntax { Nvcc, Gcc /* and clang */ };

// In nvcc's spelling. Flags that name the phase, the output or a dependency file are left out.
struct SortedFlags {
  std::string target;
  std::string output;  // As it was typed.
  Phase phase = Phase::Link;
  Words architecture;
  Words flags;
  std::vector<Input> sources;
  std::vector<LinkWord> link;
};

// `arguments` has neither the compiler's name nor options files.
SortedFlags sortFlags(const Words& arguments, Syntax syntax, const PathRebaser& rebase);
// What makes reedcc read the source in its language, where the file's ending does not.
Words languageFlags(const Source& source);

}  // namespace reedcc
