#include "options/Actions.h"

#include "support/Error.h"

namespace reedcc::actions {

void addLibrary(Request& request, Value name) {
  request.libraries.push_back(name);
  request.inputs.push_back({InputKind::LinkerFlag, "-l" + name});
}

void addLinkerFlag(Request& request, Value flag) {
  request.inputs.push_back({InputKind::LinkerFlag, "-Xlinker"});
  request.inputs.push_back({InputKind::LinkerFlag, flag});
}

void addGeneratedCode(Request& request, Value specification) {
  std::string plain = specification;
  std::erase_if(plain, [](char letter) { return contains("\"'\\[] ", {&letter, 1}); });
  CodeRequest code;
  bool understood = true;
  for (const std::string& piece : split(plain, ',')) {
    if (piece.starts_with("arch=") && code.architecture.empty())
      code.architecture = piece.substr(5);
    else if (piece.starts_with("code="))
      code.codes.push_back(piece.substr(5));
    else if (!code.codes.empty() && !contains(piece, "="))
      code.codes.push_back(piece);
    else
      understood = false;
  }
  if (!understood || code.architecture.empty() || code.codes.empty())
    throw Error{.cause = "-gencode " + specification + " must name one arch and its code",
                .fix = "write it like -gencode arch=compute_90,code=sm_90"};
  request.generatedCodes.push_back(code);
}

void chooseRuntime(Request& request, Value kind) {
  request.runtime = kind == "static"   ? Runtime::Static
                    : kind == "shared" ? Runtime::Shared
                                       : Runtime::None;
}

void listGpus(Request& request, Query query) {
  const bool listsOther = request.query >= Query::GpuCodes && request.query != query;
  request.query = listsOther ? Query::GpuCodesAndArchitectures : query;
}

void promoteWarnings(Request& request, Value kind) {
  if (kind == "all-warnings") request.warningsAreErrors = true;
  if (kind == "cross-execution-space-call") request.dialectControls.push_back("error=20011");
  if (kind == "conversion")
    for (const char* name : {"shorten-64-to-32", "implicit-int-conversion", "float-conversion"})
      request.warningFlags.push_back(std::string("-Werror=") + name);
  if (kind == "reorder" || kind == "deprecated-declarations")
    request.warningFlags.push_back("-Werror=" + kind);
}

// ptxas would raise a limit of 0 to its lowest, 24.
void limitRegisters(Request& request, Value count) {
  std::erase_if(request.ptxasFlags, [](auto& flag) { return flag.starts_with("-maxrregcount="); });
  if (parseNumber(count) != 0) request.ptxasFlags.push_back("-maxrregcount=" + count);
}

void warnOfNarrowing(Request& request, Value) {
  request.hostFlags.emplace_back("-Wconversion");
  request.warnsOfNarrowing = true;
}

void readFrontEndFlag(Request& request, Value flag) {
  const std::string_view prefix = "--diag_";
  if (flag.starts_with(prefix)) request.dialectControls.push_back(flag.substr(prefix.size()));
}

void reportResourceUsage(Request& request, Value) {
  request.offlinePtxasFlags.push_back("--verbose");
  request.nvlinkFlags.push_back("--verbose");
}

void refuseStackProtector(Request&, Value on) {
  if (on == "true")
    throw Error{.cause = "--device-stack-protector=true is not supported",
                .fix = "leave it out; compute-sanitizer finds overruns of the stack"};
}

}  // namespace reedcc::actions
