#include "options/MsvcFlags.h"

#include <algorithm>

#include "model/Target.h"
#include "options/ArgumentReader.h"
#include "os/Environment.h"

namespace reedcc {
namespace {

struct Translation {
  std::string_view msvc;  // Less its / or -. A final * stands for a value.
  std::string_view clang;
};

// The first match counts.
constexpr Translation translations[] = {
    {"D*", "-D*"},
    {"U*", "-U*"},
    {"I*", "-I*"},
    {"FI*", "-include *"},
    {"external:I*", "-isystem *"},
    {"Od", "-O0"},
    {"O1", "-Os"},
    {"O2", "-O2"},
    {"Ox", "-O2"},
    {"Oy-", "-fno-omit-frame-pointer"},
    {"Z7", "-g"},
    {"Zi", "-g"},
    {"ZI", "-g"},
    {"w", "-w"},
    {"W0", "-w"},
    {"W4", "-Wall"},
    {"Wall", "-Wall -Wextra"},
    {"WX", "-Werror"},
    {"WX-", "-Wno-error"},
    {"MDd", "-D_DEBUG"},
    {"MTd", "-D_DEBUG"},
    {"GR", "-frtti"},
    {"GR-", "-fno-rtti"},
    {"J", "-funsigned-char"},
    {"Zp", "-fpack-struct=1"},
    {"Zp*", "-fpack-struct=*"},
    {"Zc:char8_t", "-fchar8_t"},
    {"Zc:char8_t-", "-fno-char8_t"},
    {"openmp", "-fopenmp"},
    {"openmp:llvm", "-fopenmp"},
    {"openmp:experimental", "-fopenmp"},
    {"arch:AVX", "-mavx"},
    {"arch:AVX2", "-march=x86-64-v3"},
    {"arch:AVX512", "-march=x86-64-v4"},
    {"std:c++latest", "-std=c++23"},
    {"std:*", "-std=*"},
    {"fsanitize=address", "-fsanitize=address"},
};

std::optional<Words> translate(const std::string& name) {
  for (const auto& [msvc, clang] : translations) {
    const size_t star = msvc.find('*');
    if (star == msvc.npos ? name != msvc : !name.starts_with(msvc.substr(0, star))) continue;
    Words words = split(clang, ' ');
    if (star != msvc.npos) words.back() = replaceAll(words.back(), "*", name.substr(star));
    return words;
  }
  return std::nullopt;
}

// cl.exe takes a dash as well as a slash. These are the ones that mean nothing to GCC.
bool isOnlyMsvcs(const std::string& flag) {
  if (flag.starts_with('/')) return !kindOfFile(flag) || flag.starts_with("/F");
  static const Words whole = split(
      "-W0 -W1 -W2 -W3 -W4 -WX -WX- -MDd -MTd -Od -Ox -Oi -Ot -Oy -Oy- -GR -GR- -GS -GS- -Gy -Gw "
      "-GL -FS -J -bigobj -nologo -utf-8 -permissive- -openmp",
      ' ');
  return contains(whole, flag) ||
         startsWithAny(flag, {"-EH", "-Z", "-Ob", "-RTC", "-wd", "-we", "-Fd",
                              "-fp:", "-arch:", "-std:", "-openmp:", "-external:", "-guard:"});
}

}  // namespace

void translateMsvcFlags(Request& request) {
  const Words& given = request.hostFlags;
  // To GCC these three are about dependency files.
  const bool meantForMsvc = isWindows(request.target) || isWindows(os::nativeTarget) ||
                            std::ranges::any_of(given, [](const std::string& flag) {
                              return flag.rfind('/') + 1 <= 1 && isOnlyMsvcs(flag);
                            });
  Words flags, dropped;
  for (size_t at = 0; at < given.size(); ++at) {
    const std::string& flag = given[at];
    const bool more = at + 1 < given.size();
    if (!isOnlyMsvcs(flag) && !(meantForMsvc && contains(Words{"-MD", "-MT", "-MP"}, flag))) {
      flags.push_back(flag);
      if (takesSeparateValue(flag) && more) flags.push_back(given[++at]);
      continue;
    }
    std::string name = flag.substr(1);
    if (more && contains(Words{"D", "U", "I", "FI", "external:I"}, name)) name += given[++at];
    if (const auto words = translate(name))
      append(flags, *words);
    else
      dropped.push_back(flag);
  }
  if (!dropped.empty())
    request.notes.push_back("dropped MSVC's " + join(dropped, " ") + ", which clang does not need");
  request.hostFlags = flags;
}

}  // namespace reedcc
