#include "cache/LibraryIncludes.h"

#include <algorithm>

namespace reedcc {
namespace {

// C, C++ and POSIX let a program include their headers in any order. Those that take long to read
// come first here, so that the most is shared. Left out are the headers that define common words as
// macros, such as <complex.h>, and <complex>, whose wrapper makes device code of what it includes.
constexpr char standardHeaders[] =
    "execution regex filesystem future iostream random fstream sstream iomanip istream ostream "
    "thread mutex condition_variable chrono functional algorithm memory string vector "
    "unordered_map unordered_set map set queue deque list stack bitset valarray variant optional "
    "any atomic numeric iterator array tuple string_view span stdexcept exception typeinfo utility "
    "type_traits limits initializer_list new "
    "cassert cctype cerrno cfloat cinttypes climits cmath cstdarg cstddef cstdint cstdio cstdlib "
    "cstring ctime "
    "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h stdarg.h stdbool.h stddef.h "
    "stdint.h stdio.h stdlib.h string.h time.h "
    "fcntl.h getopt.h memory.h strings.h sys/stat.h sys/time.h sys/types.h unistd.h "
    // The prelude has read these.
    "cuda_runtime.h cuda_runtime_api.h";

constexpr size_t toolkitRank = 0;

bool isToolkitHeader(const std::string& name) {
  static const Words single = split(
      "cuda.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cooperative_groups.h curand_kernel.h mma.h", ' ');
  return contains(single, name) || startsWithAny(name, {"cub/", "thrust/", "cooperative_groups/"});
}

std::optional<size_t> rankOf(const std::string& name) {
  static const Words standard = split(standardHeaders, ' ');
  if (isToolkitHeader(name)) return toolkitRank;
  const auto found = std::ranges::find(standard, name);
  if (found == standard.end()) return std::nullopt;
  return toolkitRank + 1 + size_t(found - standard.begin());
}

// Empty unless the directive is #include <name>, with a line comment at most behind it.
std::string angledName(const Directive& directive) {
  const std::string& text = directive.text;
  const size_t open = text.find('<'), close = text.find('>');
  if (!directive.isInclude || close == text.npos || open > close || contains(text, "\\")) return {};
  const std::string before = trim(text.substr(0, open)), behind = trim(text.substr(close + 1));
  if (trim(before.substr(1)) != "include" || !(behind.empty() || behind.starts_with("//")))
    return {};
  return text.substr(open + 1, close - open - 1);
}

}  // namespace

LibraryIncludes sortLibraryIncludes(std::vector<Directive>& directives) {
  const auto rank = [](const Directive& directive) { return rankOf(angledName(directive)); };
  const std::ranges::subrange includes(
      directives.begin(),
      std::ranges::find_if(directives, [&](const Directive& one) { return !rank(one); }));
  if (includes.empty()) return {};
  const size_t end = includes.back().end;
  std::ranges::sort(includes, {},
                    [&](const Directive& one) { return std::pair(rank(one), one.end); });

  LibraryIncludes library;
  for (Directive& directive : includes) {
    library.names.push_back(angledName(directive));
    library.toolkitCount += rank(directive) == toolkitRank;
    directive.text = "#include <" + library.names.back() + ">\n";
    // On a layer that holds only some, the source reads all again, and their guards skip those.
    directive.end = 0;
  }
  includes.back().end = end;
  // It is read in less time than it takes to make a layer.
  if (library.toolkitCount == 1 && library.names.front() == "cuda.h") library.toolkitCount = 0;
  return library;
}

}  // namespace reedcc
