#include "plan/GccRuntimes.h"

#include "options/Instrumentation.h"
#include "support/Path.h"

namespace reedcc {
namespace {

// GCC 12.2 is "B22*".
int gccMajorOf(const std::string& gcovVersion) {
  return (gcovVersion[0] - 'A') * 10 + (gcovVersion[1] - '0');
}

// clang writes notes in the format of GCC 11.
bool convertsNotes(const Draft& draft) {
  const std::string& version = draft.tools.host.gcovVersion;
  return !version.empty() && gccMajorOf(version) >= 12 &&
         writesCoverageNotes(draft.request.hostFlags);
}

std::string coverageBase(const Draft& draft, const Unit& unit) {
  using Path = fs::path;
  const Path destination = draft.workspace.current / Path(unit.destination);
  return draft.request.phase == Phase::Object
             ? Path(destination).replace_extension().generic_string()
             : destination.generic_string() + "-" + Path(unit.base).filename().string();
}

std::string clangNotes(const Unit& unit) { return unit.base + ".clang.gcno"; }

// The two compilers' profiles share only the arc counters, and clang optimises by none of GCC's.
void adaptProfileFlags(Words& flags, Words& notes) {
  for (std::string& flag : flags)
    if (flag.starts_with("-fprofile-generate")) flag = "-fprofile-arcs";
  if (std::erase_if(flags, usesGccProfile) > 0)
    notes.emplace_back(
        "-fprofile-use has no effect on CUDA files, since clang cannot read GCC's profiles");
}

}  // namespace

void adaptToGccRuntimes(const Toolchain& tools, HostFlags& flags, Words& notes) {
  if (!tools.host.isGcc) return;
  Words& hostPass = flags.hostPass;
  adaptProfileFlags(hostPass, notes);
  if (const std::string& version = tools.host.gcovVersion; !version.empty()) {
    append(hostPass, {"-Xclang=-coverage-version=" + version,
                      "-D__REEDCC_GCOV_MAJOR=" + std::to_string(gccMajorOf(version))});
    if (countsArcs(hostPass)) flags.runtimeHeaders.emplace_back("reedcc/gcc_runtime/coverage.h");
  }
  const Words sanitizers = sanitizersIn(hostPass);
  // GCC has no such check, and its library no handler for it.
  if (contains(sanitizers, "undefined")) hostPass.emplace_back("-fno-sanitize=function");
  if (contains(sanitizers, "thread"))
    flags.runtimeHeaders.emplace_back("reedcc/gcc_runtime/thread_sanitizer.h");
}

Words coverageFlags(const Draft& draft, const Unit& unit, bool forGcc) {
  Words given = draft.request.hostFlags;
  append(given, draft.request.clangFlags);
  if (!countsArcs(given) && !writesCoverageNotes(given)) return {};
  const std::string base = coverageBase(draft, unit);
  if (forGcc) return {"-dumpbase", base};
  Words flags;
  if (countsArcs(given)) flags.push_back("-Xclang=-coverage-data-file=" + base + ".gcda");
  if (writesCoverageNotes(given))
    flags.push_back("-Xclang=-coverage-notes-file=" +
                    (convertsNotes(draft) ? clangNotes(unit) : base + ".gcno"));
  return flags;
}

void planCoverageNotes(Draft& draft, const Unit& unit) {
  if (!convertsNotes(draft)) return;
  draft.plan.jobs.back().outputs.push_back(clangNotes(unit));
  draft.addStep(
      step::ConvertCoverageNotes{.input = clangNotes(unit),
                                 .workingFolder = draft.workspace.current,
                                 .output = draft.stage(coverageBase(draft, unit) + ".gcno")});
}

}  // namespace reedcc
