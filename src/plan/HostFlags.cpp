#include "plan/HostFlags.h"

#include <algorithm>

#include "options/ArgumentReader.h"
#include "plan/GccRuntimes.h"
#include "plan/WarningFlags.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// What GCC 12 defines, though it implements more.
constexpr const char* gccOpenMpVersion = "-D_OPENMP=201511";

bool startsWithOneOf(const std::string& flag, std::string_view prefixes) {
  return std::ranges::any_of(split(prefixes, ' '),
                             [&](const std::string& prefix) { return flag.starts_with(prefix); });
}

bool shapesSource(const std::string& flag) {
  return startsWithOneOf(
             flag,
             "-D -U -I -i -std -nostdinc --sysroot --gcc- -Wno- -Wp, -Xpreprocessor -march= -mavx "
             "-msse -mssse -mfma -mf16c -mbmi -mno-avx -fconstexpr- -ftemplate- -fdiagnostics- "
             "-ffile-prefix-map -fmacro-prefix-map -fdebug-prefix-map "
             "-fpack-struct -fshort-enums -fshort-wchar") ||
         contains(split("-w -pthread -frtti -fno-rtti -fexceptions -fno-exceptions -fsigned-char "
                        "-funsigned-char -fchar8_t -fno-char8_t -fms-extensions -fpermissive "
                        "-fcolor-diagnostics",
                        ' '),
                  flag);
}

Words forDevicePass(const Words& hostFlags) {
  Words flags;
  for (size_t at = 0; at < hostFlags.size(); ++at) {
    Words flag{hostFlags[at]};
    if (takesSeparateValue(flag[0]) && at + 1 < hostFlags.size()) flag.push_back(hostFlags[++at]);
    if (shapesSource(flag[0])) append(flags, flag);
  }
  return flags;
}

// GCC's and Intel's flags that clang has under another name.
std::string inClangsSpelling(const std::string& flag) {
  constexpr std::pair<std::string_view, std::string_view> renamed[] = {
      {"-fmax-errors=", "-ferror-limit="}, {"-fconstexpr-ops-limit=", "-fconstexpr-steps="},
      {"-mtune=intel", "-mtune=generic"},  {"-qopenmp", "-fopenmp"},
      {"-fiopenmp", "-fopenmp"},           {"-xHost", "-march=native"},
      {"-fp-model=", "-ffp-model="}};
  for (const auto& [other, own] : renamed)
    if (flag.starts_with(other)) return std::string(own) + flag.substr(other.size());
  return flag;
}

bool namesCharset(const std::string& flag) {
  return startsWithAny(flag, {"-finput-charset=", "-fexec-charset="});
}

// clang reads and writes only UTF-8, and takes only one spelling of that.
void refuseOtherCharset(const std::string& flag) {
  const std::string charset = flag.substr(flag.find('=') + 1);
  const bool input = flag.starts_with("-finput");
  if (contains(split(input ? "utf-8 utf8 ascii us-ascii" : "utf-8 utf8", ' '), lowercase(charset)))
    return;
  throw Error{.cause = flag + " is not supported: clang knows only UTF-8",
              .fix = input ? "convert the sources with `iconv -f " + charset +
                                 " -t UTF-8`, and leave the flag out"
                           : "leave it out and convert the text at run time, write those letters "
                             "as \\x escapes, or move them into a file for g++"};
}

void refuseIfResultsDependOn(const std::string& flag) {
  if (startsWithOneOf(flag,
                      "-fsingle-precision-constant -fsso-struct -fwide-exec-charset -mpc32 -mpc64 "
                      "-fleading-underscore -funsigned-bitfields"))
    throw Error{.cause = "GCC's " + flag + " changes what a program means, and clang lacks it",
                .fix = "leave it out, or move the code that needs it into a file for g++"};
}

// What the user has switched off stays off, as with GCC, wherever -Wall stands.
Words withGccsWarnings(const Words& given) {
  Words flags, others;
  for (const std::string& flag : given) {
    const bool isGroup = flag == "-Wall" || flag == "-Wextra" || flag == "-W";
    append(isGroup ? flags : others, translateWarningFlag(flag));
  }
  append(flags, others);
  return flags;
}

Words forClang(const Request& request, const Toolchain& tools, Words& dropped) {
  Words flags;
  for (const std::string& given : request.hostFlags) {
    if (namesCharset(given)) continue;
    const std::string flag = inClangsSpelling(given);
    // Objects with clang's link-time code are of no use to nvlink or to GCC's linker.
    // A split debug file would be named after the scratch folder.
    if (asksForLto(flag) || flag == "-gsplit-dwarf" ||
        (flag == given && contains(tools.host.flagsUnknownToClang, flag)))
      dropped.push_back(flag);
    else
      flags.push_back(flag);
  }
  return flags;
}

bool clangCompilesSomething(const Request& request, bool clangIsHost) {
  return std::ranges::any_of(request.inputs, [&](const Input& input) {
    return input.kind == InputKind::Cuda || (clangIsHost && input.kind <= InputKind::C);
  });
}

bool wantsLlvmOpenMp(const Request& request) {
  return contains(request.clangFlags, "-fopenmp") ||
         contains(request.clangFlags, "-fopenmp=libomp") ||
         contains(request.hostFlags, "-fopenmp=libomp");
}

}  // namespace

std::string openMpOverlay(const Toolchain& tools) {
  return tools.overlay + "/reedcc/openmp/include";
}

HostFlags sortHostFlags(const Request& request, const Toolchain& tools, Words& notes) {
  const bool clangIsHost = tools.host.path == tools.clang;
  Words dropped;
  Words flags = forClang(request, tools, dropped);
  for (const std::string& flag : request.hostFlags)
    if (namesCharset(flag) && clangCompilesSomething(request, clangIsHost))
      refuseOtherCharset(flag);
  // These shape no code, and builds pass them to every file.
  std::erase_if(dropped, [](const std::string& flag) {
    return flag.starts_with("-W") || flag == "-fconcepts";
  });
  if (!dropped.empty() && clangCompilesSomething(request, clangIsHost)) {
    std::ranges::for_each(dropped, refuseIfResultsDependOn);
    notes.push_back("dropped " + join(dropped, " ") + " for the code that clang compiles");
  }
  HostFlags sorted{.link = clangIsHost ? flags : request.hostFlags};

  const bool openMp = contains(flags, "-fopenmp");
  const bool gccRuntime = !tools.host.openMpHeader.empty() && !wantsLlvmOpenMp(request);
  if (gccRuntime)
    append(flags, {"-isystem", openMpOverlay(tools),
                   "-DREEDCC_GCC_OMP_H=\"" + tools.host.openMpHeader + "\""});
  if (openMp) append(flags, {"-U_OPENMP", gccOpenMpVersion});
  sorted.devicePass = forDevicePass(flags);
  if (standsInForGcc(request, tools)) flags = withGccsWarnings(flags);
  sorted.hostPass = flags;
  if (openMp && gccRuntime) {
    sorted.openMpBridge = tools.overlay + "/reedcc/openmp/bridge.h";
    append(flags, {"-include", sorted.openMpBridge});
    if (clangIsHost) sorted.link.push_back("-fopenmp=libgomp");
  }
  sorted.hostCompiler = clangIsHost ? flags : request.hostFlags;
  if (clangCompilesSomething(request, clangIsHost)) adaptToGccRuntimes(tools, sorted, notes);
  return sorted;
}

bool standsInForGcc(const Request& request, const Toolchain& tools) {
  return request.hostCompiler.empty() || tools.host.isGcc;
}

bool asksForLto(const std::string& flag) {
  return startsWithOneOf(flag, "-flto -ffat-lto-objects -fno-fat-lto-objects -ipo");
}

bool needsFatbinFirst(const Words& hostFlags) {
  // LTO leaves no section to fill, and sanitizers record each global's size.
  return std::ranges::any_of(hostFlags, [](const std::string& flag) {
    return startsWithAny(flag, {"-flto", "-fsanitize="});
  });
}

}  // namespace reedcc
