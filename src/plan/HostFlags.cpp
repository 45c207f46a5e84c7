#include "plan/HostFlags.h"

#include <algorithm>

#include "options/ArgumentReader.h"

namespace reedcc {
namespace {

bool shapesSource(const std::string& flag) {
  return startsWithAny(flag, {"-D",
                              "-U",
                              "-I",
                              "-i",
                              "-std",
                              "-nostdinc",
                              "--sysroot",
                              "--gcc-",
                              "-Wno-",
                              "-Wp,",
                              "-Xpreprocessor",
                              "-march=",
                              "-mavx",
                              "-msse",
                              "-mssse",
                              "-mfma",
                              "-mf16c",
                              "-mbmi",
                              "-mno-avx",
                              "-fconstexpr-",
                              "-ftemplate-",
                              "-fdiagnostics-",
                              "-ffile-prefix-map",
                              "-fmacro-prefix-map",
                              "-fdebug-prefix-map",
                              "-finput-charset"}) ||
         contains(split("-w -pthread -frtti -fno-rtti -fexceptions -fno-exceptions -fsigned-char "
                        "-funsigned-char -fchar8_t -fno-char8_t -fms-extensions -fpermissive "
                        "-fcolor-diagnostics",
                        ' '),
                  flag);
}

}  // namespace

Words hostFlagsForDevicePass(const Words& hostFlags) {
  Words flags;
  for (size_t at = 0; at < hostFlags.size(); ++at) {
    Words flag{hostFlags[at]};
    if (takesSeparateValue(flag[0]) && at + 1 < hostFlags.size()) flag.push_back(hostFlags[++at]);
    if (shapesSource(flag[0])) append(flags, flag);
  }
  return flags;
}

bool needsFatbinFirst(const Words& hostFlags) {
  // LTO leaves no section to fill, and sanitizers record each global's size.
  return std::ranges::any_of(hostFlags, [](const std::string& flag) {
    return startsWithAny(flag, {"-flto", "-fsanitize="});
  });
}

}  // namespace reedcc
