#include "export/Names.h"

#include <algorithm>

#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {

std::string PathRebaser::absolute(const std::string& path) const {
  // A link in the last place stays: a source finds its headers beside the name that it is given.
  const fs::path whole = fs::path(base) / path;
  const fs::path real =
      fs::path(os::realPath(whole.parent_path().generic_string())) / whole.filename();
  const fs::path normal = real.lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).generic_string();
}

std::string PathRebaser::operator()(const std::string& path) const {
  const std::string whole = absolute(path);
  if (fs::path(path).is_absolute() && !isWithin(whole, project))
    return fs::path(path).generic_string();
  const std::string relative = fs::path(whole).lexically_proximate(project).generic_string();
  return startsWithAny(relative, {"-", "@"}) ? "./" + relative : relative;
}

std::string projectFolder(const std::string& typed) {
  if (typed.empty() || (os::exists(typed) && !os::isFolder(typed)))
    throw Error{.cause = "'" + typed + "' is no folder", .fix = "name one, or one to be made"};
  return PathRebaser{}.absolute(os::realPath(typed));
}

bool isWithin(const std::string& path, const std::string& folder) {
  return path == folder || path.starts_with(folder + "/");
}

bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

std::string plainName(std::string_view text, std::string_view alsoKept) {
  std::string name(text);
  for (char& letter : name)
    if (!std::isalnum(static_cast<unsigned char>(letter)) && !contains(alsoKept, {&letter, 1}))
      letter = '_';
  return name;
}

}  // namespace reedcc
