#include "abi/Sides.h"

#include "abi/HostOnlySource.h"
#include "abi/Probe.h"
#include "cache/Cache.h"
#include "discover/Discover.h"
#include "model/Target.h"
#include "options/NvccArguments.h"
#include "options/OptionsFiles.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plan/Planner.h"
#include "plugin/Interface.h"
#include "run/Scheduler.h"
#include "support/Error.h"

namespace reedcc::abi {
namespace {

std::string includeLine(const std::string& file) {
  const std::string path =
      os::isFile(file) ? fs::absolute(file).lexically_normal().generic_string() : file;
  if (path.find_first_of("\"\r\n") != std::string::npos) {
    throw Error{.cause = "no #include can name " + path,
                .fix = "take the quotation mark or line break out of the path"};
  }
  return "#include \"" + path + "\"\n";
}

// Runs the passes that a syntax check would, with the plugin's survey added. The host's is last.
Passes runPasses(const Source& source, const std::string& hostSide) {
  const os::TemporaryFolder folder;
  const std::string wrapper = folder.path() + "/survey.cu";
  os::writeFile(wrapper, source.preamble());
  Request request = source.request;
  request.inputs = {{InputKind::Cuda, wrapper}};
  request.preincludes.clear();
  std::vector<Job> jobs =
      planBuild(request, source.tools,
                {fs::current_path().generic_string(), folder.path(), folder.path()})
          .jobs;
  const auto fileOf = [&](size_t index) { return folder.path() + "/" + std::to_string(index); };
  for (size_t index = 0; index < jobs.size(); ++index) {
    ClangPass& pass = jobs[index].cacheable.value();
    append(pass.fileFlags, {"-Xclang", std::string("-plugin-arg-") + plugin::action::survey,
                            "-Xclang", fileOf(index)});
    jobs[index].command = pass.command();
  }
  std::vector<os::ProcessResult> results(jobs.size());
  std::vector<Survey> surveys(jobs.size());
  const bool succeeded = schedule(jobs, request.threads, [&](size_t index) {
    const std::string& architecture = jobs[index].architecture;
    try {
      results[index] = runThroughCache(jobs[index]);
      if (!results[index].succeeded()) return false;
      surveys[index] = readSurvey(fileOf(index), architecture.empty() ? hostSide
                                                 : jobs.size() > 2    ? "device " + architecture
                                                                      : "device");
    } catch (const Error& error) {
      results[index] = {.exitCode = 1, .errors = error.cause};
    }
    return results[index].succeeded();
  });
  Passes passes;
  for (size_t index = 0; index < jobs.size(); ++index) {
    const bool isHost = jobs[index].stage == Stage::HostPass;
    if (!results[index].succeeded()) {
      std::string errors = results[index].errors;
      if (errors.starts_with("In file included from " + wrapper))
        errors.erase(0, errors.find('\n'));
      throw Error{.cause = source.file + " does not compile for " +
                           (isHost ? hostSide : "the device") + ":\n" + trim(errors),
                  .fix = "give the -I, -D, -std and -include flags that your build gives it"};
    }
    if (isHost) {
      passes.host = std::move(surveys[index]);
    } else {
      passes.devices.push_back(std::move(surveys[index]));
      passes.architectures.push_back(jobs[index].architecture);
    }
  }
  if (!succeeded) throw Error{.cause = "interrupted"};
  return passes;
}

// MSVC's own library is not at hand, and lays its classes out in its own way.
void distrustStandardLibrary(Survey& survey) {
  for (Type& type : survey.types) {
    if (type.isRecord() && type.name.starts_with("std::") &&
        !startsWithAny(type.name, {"std::array<", "std::pair<", "std::complex<"})) {
      type = {.name = type.name,
              .kind = "other",
              .size = type.size,
              .alignment = type.alignment,
              .unexamined = type.name + " comes from MSVC's own library, which is not at hand"};
    }
  }
}

// Flags that nvcc and host compilers spell alike.
Words sourceFlags(const Request& request) {
  Words flags = request.macroFlags;
  for (const std::string& folder : request.includeFolders) append(flags, {"-I", folder});
  for (const std::string& folder : request.systemIncludeFolders)
    append(flags, {"-isystem", folder});
  if (!request.standard.empty()) flags.push_back("-std=" + request.standard);
  return flags;
}

Survey askNvcc(const Source& source, const std::string& nvcc, Side side,
               const std::string& architecture, const Survey& expected) {
  const Request& request = source.request;
  Words command{nvcc, "-arch=" + architecture, "-DREEDCC_ALLOW_NVCC"};
  // nvcc splits every value at its commas.
  for (const std::string& flag : sourceFlags(request)) {
    command.push_back(replaceAll(flag, ",", "\\,"));
  }
  for (const std::string& flag : request.hostFlags) {
    append(command, {"-Xcompiler", replaceAll(shellQuote(flag), ",", "\\,")});
  }
  if (!request.hostCompiler.empty()) append(command, {"-ccbin", request.hostCompiler});
  if (request.extendedLambda) command.push_back("--extended-lambda");
  if (request.relaxedConstexpr) command.push_back("--expt-relaxed-constexpr");
  if (request.relocatable) command.push_back("-rdc=true");
  append(command, nvccProbeFlags(side));
  return applyAnswers(expected, probe({"nvcc", side, command}, source.preamble(), expected),
                      "nvcc " + expected.side);
}

}  // namespace

std::string Source::preamble() const {
  // A declaration ends what the header cache may take, so the user's types stay out of it.
  std::string text = "extern \"C\" {}\n";
  for (const std::string& header : request.preincludes) text += includeLine(header);
  return text + includeLine(file);
}

std::vector<Source> sourcesFrom(const Words& flags) {
  // Whatever their names end in, the files are read as CUDA.
  Words words = expandOptionsFiles(flags);
  append(words, {"-x", "cu"});
  Request request = parseNvccArguments(words);
  const std::vector<Input> inputs = std::exchange(request.inputs, {});
  request.phase = Phase::SyntaxOnly;
  request.dependencies = {};
  request.output.clear();
  request.run = request.deviceLinkOnly = false;
  const Toolchain tools = discoverToolchain(request);
  std::vector<Source> sources;
  for (const Input& input : inputs) {
    if (input.kind != InputKind::LinkerFlag) sources.push_back({input.text, request, tools});
  }
  return sources;
}

Passes surveyPasses(const Source& source) { return runPasses(source, "host"); }

Survey surveyTarget(const Source& source, const std::string& triple) {
  const bool microsoft = triple.ends_with("msvc");
  if (microsoft && !triple.starts_with("x86_64-")) {
    throw Error{.cause = "CUDA programs for " + triple + " cannot be laid out",
                .fix = "use --against x86_64-pc-windows-msvc"};
  }
  Source other = source;
  other.request.hostOnly = true;
  other.request.hostCompiler.clear();
  // MinGW's headers have Windows' sizes for every standard name, and can be had anywhere.
  other.request.target = microsoft ? std::string(windowsTarget) : triple;
  if (microsoft) {
    append(other.request.hostFlags,
           {"-Xclang", "-triple", "-Xclang", triple, "-D__MINGW32__", "-D__MINGW64__",
            "-D__MSVCRT__", "-DWIN32", "-fdeclspec", "-D__declspec=__declspec", "-Xclang",
            "-exception-model=none", "-Wno-everything"});
  }
  other.tools = discoverToolchain(other.request);
  Survey survey = runPasses(other, triple).host;
  if (microsoft) distrustStandardLibrary(survey);
  return survey;
}

Survey surveyHostCompiler(const Source& source, const std::string& compiler, const Survey& host) {
  Words flags = sourceFlags(source.request);
  if (source.request.standard.empty()) flags.push_back("-std=gnu++17");
  for (const Words& folders :
       {source.tools.toolkit.includeFolders, source.tools.toolkit.ccclFolders}) {
    for (const std::string& folder : folders) append(flags, {"-isystem", folder});
  }
  append(flags, source.request.hostFlags);
  Words command{compiler};
  append(command, flags);
  const std::string preamble = hostOnlySource(command, source.preamble());
  append(command, hostProbeFlags());
  command.push_back("-c");
  return applyAnswers(host, probe({compiler, Side::Host, command, ".cpp"}, preamble, host),
                      compiler);
}

Survey surveyNvccHost(const Source& source, const std::string& nvcc, const Passes& passes) {
  return askNvcc(source, nvcc, Side::Host, passes.architectures.back(), passes.host);
}

Survey surveyNvccDevice(const Source& source, const std::string& nvcc, const Passes& passes,
                        size_t device) {
  return askNvcc(source, nvcc, Side::Device, passes.architectures[device], passes.devices[device]);
}

std::string findNvcc(const Toolkit& toolkit) {
  Words candidates = os::findPrograms(toolkit.root + "/bin/nvcc");
  append(candidates, os::findPrograms("nvcc"));
  for (const std::string& candidate : candidates) {
    const os::ProcessResult version = os::runCaptured({candidate, "--version"});
    if (version.output.starts_with("nvcc: NVIDIA")) return candidate;
  }
  return {};
}

}  // namespace reedcc::abi
