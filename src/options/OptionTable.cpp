// Every option of nvcc, and reedcc's own. Parsing, --help and docs/options.md all read this table.
// A row that is implemented and has no action shapes how others are read: see NvccArguments.cpp.
#include <algorithm>

#include "options/Actions.h"
#include "options/Option.h"
#include "options/PassList.h"

namespace reedcc {
namespace {

using namespace actions;
using enum Takes;
using enum Support;

constexpr std::string_view noTiles =
    "Tile C++ needs nvcc, since clang has no front end for it; compile those files with nvcc, and "
    "link their objects.";

constexpr Option table[] = {
    // Phases.
    {"--link", "-link", Nothing, "", Implemented, "Compile and link. This is the default.", set<&Request::phase, Phase::Link>},
    {"--compile", "-c", Nothing, "", Implemented, "Compile each source to an object.", set<&Request::phase, Phase::Object>},
    {"--device-c", "-dc", Nothing, "", Implemented, "As -c -rdc=true.", compileObject<true>},
    {"--device-w", "-dw", Nothing, "", Implemented, "As -c -rdc=false.", compileObject<false>},
    {"--device-link", "-dlink", Nothing, "", Implemented, "Link relocatable device code into an object for the host linker.", set<&Request::deviceLinkOnly, true>},
    {"--lib", "-lib", Nothing, "", Implemented, "Compile, and add the objects to a static library.", set<&Request::phase, Phase::Library>},
    {"--run", "-run", Nothing, "", Implemented, "Compile, link, and run the program.", set<&Request::run, true>},
    {"--ptx", "-ptx", Nothing, "", Implemented, "Compile device code to PTX.", set<&Request::phase, Phase::Ptx>},
    {"--cubin", "-cubin", Nothing, "", Implemented, "Compile device code to a cubin.", set<&Request::phase, Phase::Cubin>},
    {"--fatbin", "-fatbin", Nothing, "", Implemented, "Compile device code to a fatbin.", set<&Request::phase, Phase::Fatbin>},
    {"--preprocess", "-E", Nothing, "", Implemented, "Preprocess; for a CUDA file, as its device pass sees it. A digest of the other passes follows, for compiler caches.", set<&Request::phase, Phase::Preprocess>},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", Nothing, "", Implemented, "Check the sources, and write no output.", set<&Request::phase, Phase::SyntaxOnly>},
    {"--cuda", "-cuda", Nothing, "", Refused, "Host code is never rewritten as C++ source here; compile to an object with -c."},
    {"--optix-ir", "-optix-ir", Nothing, "", Refused, "OptiX IR is NVIDIA's closed format; OptiX also takes PTX, so use -ptx."},
    {"--ltoir", "-ltoir", Nothing, "", Refused, "LTO IR is NVIDIA's closed format; nvJitLink also takes the output of -ptx or -cubin with -rdc=true."},

    // Dependencies.
    {"--generate-dependencies", "-M", Nothing, "", Implemented, "Print a make rule for each source, covering every pass.", listDependencies<true, false>},
    {"--generate-nonsystem-dependencies", "-MM", Nothing, "", Implemented, "As -M, without system and toolkit headers.", listDependencies<false, false>},
    {"--generate-dependencies-with-compile", "-MD", Nothing, "", Implemented, "Compile, and write the rule of -M to a .d file.", listDependencies<true, true>},
    {"--generate-nonsystem-dependencies-with-compile", "-MMD", Nothing, "", Implemented, "Compile, and write the rule of -MM to a .d file.", listDependencies<false, true>},
    {"--dependency-output", "-MF", Word, "<file>", Implemented, "Write the rule to this file.", [](Request& request, Value file) { request.dependencies.file = file; }},
    {"--dependency-target-name", "-MT", Word, "<target>", Implemented, "Name the rule's target.", [](Request& request, Value name) { request.dependencies.targets.push_back(name); }},
    {"--generate-dependency-targets", "-MP", Nothing, "", Implemented, "Add an empty rule for each header.", [](Request& request, Value) { request.dependencies.phonyTargets = true; }},

    // Files and tools.
    {"--output-file", "-o", Word, "<file>", Implemented, "Name the output.", store<&Request::output>},
    {"--output-directory", "-odir", Word, "<folder>", Implemented, "Put outputs that -o does not name into this folder, which also goes before the target of -MT.", store<&Request::outputFolder>},
    {"--x", "-x", Word, "c|c++|cu|cuda", Implemented, "Take every source to be in this language.", store<&Request::language>},
    {"--options-file", "-optf", List, "<file>", Implemented, "Read more options from a file, as @file does.", nullptr},
    {"--pre-include", "-include", List, "<file>", Implemented, "Include a header before each source.", add<&Request::preincludes>},
    {"--define-macro", "-D", List, "<macro>", Implemented, "Define a macro.", add<&Request::macroFlags, "-D{}">},
    {"--undefine-macro", "-U", List, "<macro>", Implemented, "Undefine a macro.", add<&Request::macroFlags, "-U{}">},
    {"--include-path", "-I", List, "<folder>", Implemented, "Search a folder for headers.", add<&Request::includeFolders>},
    {"--system-include", "-isystem", List, "<folder>", Implemented, "Search a folder for system headers.", add<&Request::systemIncludeFolders>},
    {"--library", "-l", List, "<name>", Implemented, "Link a library.", addLibrary},
    {"--library-path", "-L", List, "<folder>", Implemented, "Search a folder for libraries.", add<&Request::libraryFolders>},
    {"--compiler-bindir", "-ccbin", Word, "<path>", Implemented, "Use this compiler for C and C++ files and the link, and its C++ library for CUDA files.", store<&Request::hostCompiler>},
    {"--archiver-binary", "-arbin", Word, "<path>", Implemented, "Use this archiver for -lib.", store<&Request::archiver>},
    {"--libdevice-directory", "-ldir", Word, "<folder>", Implemented, "Take libdevice from this folder.", store<&Request::libdeviceFolder>},
    {"--cuda-path", "", Word, "<folder>", Implemented, "Use the CUDA toolkit in this folder (not in nvcc).", store<&Request::cudaPath>},
    {"--target", "", Word, "<triple>", Implemented, "Build for another system, such as x86_64-w64-mingw32 (not in nvcc).", store<&Request::target>},
    {"--sysroot", "", Word, "<folder>", Implemented, "Take the target's headers and libraries, such as a MinGW-w64, from there (not in nvcc).", store<&Request::sysroot>},
    {"--target-directory", "-target-dir", Word, "<name>", Refused, "Name the toolkit with --cuda-path and the system with --target."},
    {"--allow-unsupported-compiler", "-allow-unsupported-compiler", Nothing, "", Ignored, "No host compiler is turned away for its version."},
    {"--dont-use-profile", "-noprof", Nothing, "", Ignored, "nvcc.profile is never read."},
    {"--use-local-env", "-use-local-env", Nothing, "", Ignored, "Visual Studio is not used."},
    {"--force-cl-env-setup", "-force-cl-env-setup", Nothing, "", Ignored, "Visual Studio is not used."},
    {"--qpp-config", "-qpp-config", Word, "<config>", Refused, "QNX is not a target; use nvcc for it."},
    {"--input-drive-prefix", "-idp", Word, "<prefix>", Refused, "Cygwin paths are not translated; pass Windows paths."},
    {"--dependency-drive-prefix", "-ddp", Word, "<prefix>", Refused, "Cygwin paths are not translated; pass Windows paths."},
    {"--drive-prefix", "-dp", Word, "<prefix>", Refused, "Cygwin paths are not translated; pass Windows paths."},

    // Language.
    {"--std", "-std", Word, "c++03|c++11|c++14|c++17|c++20|c++23", Implemented, "Choose the C++ standard. The default is C++17 with GNU extensions.", store<&Request::standard>},
    {"--stdlib", "-stdlib", Word, "libc++|libstdc++", Implemented, "Choose the C++ library of host code.", add<&Request::hostFlags, "-stdlib={}">},
    {"--utf-8", "-utf-8", Nothing, "", Ignored, "Source and strings are always UTF-8."},
    {"--extended-lambda", "-extended-lambda", Nothing, "", Implemented, "Define __CUDACC_EXTENDED_LAMBDA__. Device lambdas are accepted either way.", set<&Request::extendedLambda, true>},
    {"--expt-extended-lambda", "-expt-extended-lambda", Nothing, "", Implemented, "As --extended-lambda.", set<&Request::extendedLambda, true>},
    {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr", Nothing, "", Implemented, "Define __CUDACC_RELAXED_CONSTEXPR__. Either side may call constexpr functions either way.", set<&Request::relaxedConstexpr, true>},
    {"--default-stream", "-default-stream", Word, "legacy|null|per-thread", Implemented, "Choose the stream of calls that name none.", [](Request& request, Value kind) { request.perThreadStream = kind == "per-thread"; }},
    {"--ftemplate-depth", "-ftemplate-depth", Number, "<limit>", Implemented, "Limit the depth of template instantiation.", add<&Request::languageFlags, "-ftemplate-depth={}">},
    {"--ftemplate-backtrace-limit", "-ftemplate-backtrace-limit", Number, "<limit>", Implemented, "Limit the instantiation notes of one message.", add<&Request::languageFlags, "-ftemplate-backtrace-limit={}">},
    {"--no-exceptions", "-noeh", Nothing, "", Implemented, "Compile host code without exceptions.", add<&Request::languageFlags, "-fno-exceptions">},
    {"--no-host-device-initializer-list", "-nohdinitlist", Nothing, "", Ignored, "It only forbids calls; programs that obey it compile the same."},
    {"--no-host-device-move-forward", "-nohdmoveforward", Nothing, "", Ignored, "It only forbids calls; programs that obey it compile the same."},
    {"--static-global-template-stub", "-static-global-template-stub", Word, "true|false", Implemented, "From CUDA 13 on, each file launches its own copy of a kernel template unless this is false. Explicit instantiations link across files either way.", [](Request& request, Value on) { request.macroFlags.push_back(on == "true" ? "-D__REEDCC_LOCAL_STUBS=1" : "-D__REEDCC_LOCAL_STUBS=0"); }},
    {"--device-entity-has-hidden-visibility", "-device-entity-has-hidden-visibility", Word, "true|false", Implemented, "From CUDA 13 on, kernels and device variables are hidden from other shared libraries, unless this is false or the source gives them a visibility.", [](Request& request, Value on) { request.macroFlags.push_back(on == "true" ? "-D__REEDCC_HIDDEN_ENTITIES=1" : "-D__REEDCC_HIDDEN_ENTITIES=0"); }},
    {"--frandom-seed", "-frandom-seed", Word, "<seed>", Implemented, "Tell apart the relocatable code of two sources that are the same in text, headers and command. No random number goes into an output.", store<&Request::randomSeed>},

    // Host code.
    {"--optimize", "-O", Word, "0|1|2|3|4|s|z|g|fast", Implemented, "Optimise host code. Device code is always optimised, unless -G is given.", store<&Request::optimization>},
    {"--debug", "-g", Nothing, "", Implemented, "Write debug information for host code.", set<&Request::hostDebug, true>},
    {"--profile", "-pg", Nothing, "", Implemented, "Instrument host code for gprof.", add<&Request::hostFlags, "-pg">},
    {"--compiler-options", "-Xcompiler", Flags, "<flag>", Implemented, "Pass flags to the compilation of host code, and to the link.", add<&Request::hostFlags>},
    {"--machine", "-m", Word, "64", Ignored, "Code is always 64-bit."},
    {"--m64", "-m64", Nothing, "", Ignored, "Code is always 64-bit."},
    {"--no-align-double", "", Nothing, "", Ignored, "It concerns 32-bit code only."},
    {"--forward-unknown-to-host-compiler", "-forward-unknown-to-host-compiler", Nothing, "", Implemented, "Treat unknown options as if behind -Xcompiler.", nullptr},
    {"--forward-unknown-to-host-linker", "-forward-unknown-to-host-linker", Nothing, "", Implemented, "Pass unknown options to the link.", nullptr},
    {"--forward-unknown-opts", "-forward-unknown-opts", Nothing, "", Implemented, "Both of the above.", nullptr},

    // Device code.
    {"--gpu-architecture", "-arch", Word, "<arch>", Implemented, "Compile for sm_NN (machine code and PTX), compute_NN, native, all or all-major.", [](Request& request, Value name) { request.mainCode.architecture = name; }},
    {"--gpu-code", "-code", List, "<code>", Implemented, "With -arch=compute_NN, say which machine code and PTX to embed.", [](Request& request, Value code) { request.mainCode.codes.push_back(code); }},
    {"--generate-code", "-gencode", Word, "<spec>", Implemented, "Add one -arch with its -code, as in arch=compute_90,code=sm_90.", addGeneratedCode},
    {"--relocatable-device-code", "-rdc", Word, "true|false", Implemented, "Let device code refer to other files.", [](Request& request, Value on) { request.relocatable = on == "true"; }},
    {"--device-debug", "-G", Nothing, "", Implemented, "Write debug information for device code, and do not optimise it.", set<&Request::deviceDebug, true>},
    {"--dopt", "-dopt", Word, "on", Implemented, "Optimise device code in spite of -G.", set<&Request::optimizeDebugged, true>},
    {"--generate-line-info", "-lineinfo", Nothing, "", Implemented, "Record source lines for profilers and compute-sanitizer.", set<&Request::lineInfo, true>},
    {"--use_fast_math", "-use_fast_math", Nothing, "", Implemented, "Use the fast intrinsics, with -ftz=true -prec-div=false -prec-sqrt=false.", nullptr},
    {"--ftz", "-ftz", Word, "true|false", Implemented, "Flush single-precision subnormals to zero.", switchFloatingPoint<&FloatingPoint::flushToZero>},
    {"--prec-div", "-prec-div", Word, "true|false", Implemented, "Round single-precision division correctly.", switchFloatingPoint<&FloatingPoint::preciseDivision>},
    {"--prec-sqrt", "-prec-sqrt", Word, "true|false", Implemented, "Round single-precision square roots correctly.", switchFloatingPoint<&FloatingPoint::preciseSquareRoot>},
    {"--fmad", "-fmad", Word, "true|false", Implemented, "Fuse multiplications and additions.", switchFloatingPoint<&FloatingPoint::fuseMultiplyAdd>},
    {"--maxrregcount", "-maxrregcount", Number, "<count>", Implemented, "Limit the registers that a kernel may use; 0 sets no limit.", limitRegisters},
    {"--entries", "-e", List, "<kernel>", Implemented, "Make machine code for these kernels only, by mangled name.", add<&Request::offlinePtxasFlags, "--entry={}">},
    {"--resource-usage", "-res-usage", Nothing, "", Implemented, "Print each kernel's registers and memory.", reportResourceUsage},
    {"--optimization-info", "-opt-info", List, "inline", Implemented, "Report what is inlined in device code.", add<&Request::deviceFlags, "-Rpass={}">},
    {"--fdevice-time-trace", "-fdevice-time-trace", Word, "<file>", Implemented, "Write clang's time trace of the device pass to <file>.json.", add<&Request::deviceFlags, "-Xclang=-ftime-trace={}.json">},
    {"--sanitize", "-sanitize", Word, "memcheck", Implemented, "Have ptxas instrument device code for compute-sanitizer.", add<&Request::offlinePtxasFlags, "-sanitize={}">},
    {"--fdevice-sanitize", "-fdevice-sanitize", Word, "memcheck", Implemented, "As --sanitize, and for the JIT compiler too.", add<&Request::ptxasFlags, "-sanitize={}">},
    {"--fdevice-time-trace-granularity", "-fdevice-time-trace-granularity", Number, "<microseconds>", Implemented, "Leave shorter events out of the time trace.", add<&Request::deviceFlags, "-Xclang=-ftime-trace-granularity={}">},
    {"--concat", "-concat", Nothing, "", Implemented, "Compress the entries of a fatbin together, if the toolkit's fatbinary can.", add<&Request::fatbinaryFlags, "--concat">},
    {"--no-compress", "-no-compress", Nothing, "", Implemented, "Do not compress the fatbin.", add<&Request::fatbinaryFlags, "--compress=false">},
    {"--compress-mode", "-compress-mode", Word, "default|size|speed|balance|none", Implemented, "Choose how the fatbin is compressed.", add<&Request::fatbinaryFlags, "--compress-mode={}">},
    {"--ptxas-options", "-Xptxas", Flags, "<flag>", Implemented, "Pass flags to ptxas, and to the JIT compiler that gets the embedded PTX.", add<&Request::ptxasFlags>},
    {"--fatbin-options", "-Xfatbin", Flags, "<flag>", Implemented, "Pass flags to fatbinary.", add<&Request::fatbinaryFlags>},
    {"--layout-mismatch", "", Word, "error|warning|ignore", Implemented, "Say what it is when host and device lay out a kernel parameter or device variable differently. The default is an error (not in nvcc).", store<&Request::layoutMismatch>},
    {"--device-clang-options", "-Xdevice", Flags, "<flag>", Implemented, "Pass clang's flags to the device pass (not in nvcc).", add<&Request::deviceFlags>},
    {"--cudafe-options", "-Xcudafe", Flags, "<flag>", Implemented, "Of these, --diag_suppress, --diag_warning and --diag_error count; the rest are for a front end that is not run.", readFrontEndFlag},
    {"--disable-pass", "", List, "<name>", Implemented, "Switch off one of reedcc's optimisations, or with `tuning` all of them (not in nvcc).", disablePass},
    {"--cicc-options", "-Xcicc", Flags, "<flag>", Refused, "They are for nvcc's optimiser; -Xdevice passes flags to clang's."},
    {"--dlink-time-opt", "-dlto", Nothing, "", Implemented, "As -rdc=true, and optimise device code across files at the link. Give it to the compiles and to the link.", set<&Request::deviceLto, true>},
    {"--lto", "-lto", Nothing, "", Implemented, "As -dlto.", set<&Request::deviceLto, true>},
    {"--gen-opt-lto", "-gen-opt-lto", Nothing, "", Ignored, "An object holds LLVM bitcode, which NVIDIA's run-time linker can't read."},
    {"--Ofast-compile", "-Ofc", Word, "0|min|mid|max", Implemented, "Have ptxas optimise less and finish sooner, where it can (CUDA 12.9 and later).", store<&Request::fastCompile>},
    {"--extra-device-vectorization", "-extra-device-vectorization", Nothing, "", Ignored, "It tunes nvcc's own optimiser, and changes no result."},
    {"--jump-table-density", "-jtd", Number, "<percent>", Ignored, "It tunes nvcc's own optimiser, and changes no result."},
    {"--split-compile", "-split-compile", Number, "<threads>", Implemented, "Let ptxas use this many threads, where it can; 0 is one a processor.", store<&Request::splitCompile>},
    {"--split-compile-extended", "-split-compile-extended", Number, "<threads>", Ignored, "It tunes nvcc's own optimiser, and changes no result."},
    {"--restrict", "-restrict", Nothing, "", Ignored, "It only permits optimisations; __restrict__ on a parameter does so here."},
    {"--source-in-ptx", "-src-in-ptx", Nothing, "", Ignored, "It only adds comments to the PTX."},
    {"--keep-device-functions", "-keep-device-functions", Nothing, "", Implemented, "Keep device functions with external linkage that no kernel calls.", set<&Request::keepDeviceFunctions, true>},
    {"--device-stack-protector", "-device-stack-protector", Word, "true|false", Implemented, "Only false, the default, is accepted.", refuseStackProtector},
    {"--apply-controls", "-apply-controls", Word, "<file>", Refused, "A file of controls is tuned for nvcc's optimiser and its PTX; leave it out."},
    {"--skip-ptx-semantics-check", "-skip-ptx-semantics-check", Nothing, "", Ignored, "ptxas always checks the PTX; valid PTX compiles the same."},
    {"--safety-compatibility", "-safety-compat", Nothing, "", Refused, "Code for NVIDIA's safety-certified drivers needs nvcc."},
    {"--extensible-whole-program", "-ewp", Nothing, "", Refused, "Use -rdc=true, which also allows calls into the device runtime."},
    {"--compile-as-tools-patch", "-astoolspatch", Nothing, "", Refused, "Patches for NVIDIA's tools need nvcc."},
    {"--relocatable-ptx", "-reloc-ptx", Nothing, "", Refused, "Ship the -rdc=true -ptx output of each file, and link it with nvJitLink."},

    // Tile C++.
    {"--enable-tile", "-enable-tile", Nothing, "", Refused, noTiles},
    {"--tile-only", "-tile-only", Nothing, "", Refused, noTiles},
    {"--tile-preview", "-tile-preview", Word, "<mode>", Refused, noTiles},
    {"--tilebc", "-tilebc", Nothing, "", Refused, noTiles},
    {"--tilecubin", "-tilecubin", Nothing, "", Refused, noTiles},
    {"--tilefatbin", "-tilefatbin", Nothing, "", Refused, noTiles},
    {"--tileiras-options", "-Xtileiras", Flags, "<flag>", Refused, noTiles},
    {"--simt-only", "-simt-only", Nothing, "", Ignored, "Only SIMT code is ever compiled; Tile C++ in the source is an error."},

    // Links.
    {"--shared", "-shared", Nothing, "", Implemented, "Link a shared library.", set<&Request::shared, true>},
    {"--relocatable-link", "-r", Nothing, "", Implemented, "Compile as with -rdc=true, and link the objects into one object.", set<&Request::partialLink, true>},
    {"--cudart", "-cudart", Word, "static|shared|none", Implemented, "Choose the CUDA runtime library. The default is static.", chooseRuntime},
    {"--cudadevrt", "-cudadevrt", Word, "static|none", Implemented, "Link the device runtime library, or not.", [](Request& request, Value kind) { request.deviceRuntime = kind == "static"; }},
    {"--no-device-link", "-nodlink", Nothing, "", Implemented, "Skip the device link.", set<&Request::noDeviceLink, true>},
    {"--linker-options", "-Xlinker", Flags, "<flag>", Implemented, "Pass flags to the host linker.", addLinkerFlag},
    {"--nvlink-options", "-Xnvlink", Flags, "<flag>", Implemented, "Pass flags to nvlink.", add<&Request::nvlinkFlags>},
    {"--archive-options", "-Xarchive", Flags, "<flag>", Implemented, "Pass flags to the archiver.", add<&Request::archiverFlags>},
    {"--prune", "-prune", Nothing, "", Ignored, "It only makes programs smaller; run nvprune on the libraries for that."},
    {"--nvprune-options", "-Xnvprune", Flags, "<flag>", Ignored, "nvprune is not run."},
    {"--host-linker-script", "-hls", Word, "use-lcs|gen-lcs", Refused, "Leave it out; for very large programs, split the device code over shared libraries."},
    {"--augment-host-linker-script", "-aug-hls", Nothing, "", Refused, "Leave it out; for very large programs, split the device code over shared libraries."},

    // Messages.
    {"--disable-warnings", "-w", Nothing, "", Implemented, "Print no warnings.", set<&Request::noWarnings, true>},
    {"--Werror", "-Werror", List, "all-warnings|conversion|cross-execution-space-call|reorder|default-stream-launch|missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations", Implemented, "Make errors of all warnings, or of conversion, reorder or deprecated-declarations. The other kinds have no effect.", promoteWarnings},
    {"--Wreorder", "-Wreorder", Nothing, "", Implemented, "Warn of member initialisers out of order.", add<&Request::warningFlags, "-Wreorder">},
    {"--Wno-deprecated-declarations", "-Wno-deprecated-declarations", Nothing, "", Implemented, "Do not warn of deprecated names.", add<&Request::warningFlags, "-Wno-deprecated-declarations">},
    {"--Wconversion", "-Wconversion", Nothing, "", Implemented, "Warn of implicit conversions that may narrow a value; before CUDA 13.4, only in host code.", warnOfNarrowing},
    {"--fmax-errors", "-fmax-errors", Number, "<count>", Implemented, "Stop after this many errors.", add<&Request::warningFlags, "-ferror-limit={}">},
    {"--brief-diagnostics", "-brief-diag", Word, "true|false", Implemented, "Leave the source line out of messages.", [](Request& request, Value on) { request.warningFlags.push_back(on == "true" ? "-fno-caret-diagnostics" : "-fcaret-diagnostics"); }},
    {"--Wdefault-stream-launch", "-Wdefault-stream-launch", Nothing, "", Ignored, "There is no such warning here."},
    {"--Wmissing-launch-bounds", "-Wmissing-launch-bounds", Nothing, "", Ignored, "There is no such warning here."},
    {"--Wext-lambda-captures-this", "-Wext-lambda-captures-this", Nothing, "", Ignored, "There is no such warning here."},
    {"--Wno-deprecated-gpu-targets", "-Wno-deprecated-gpu-targets", Nothing, "", Ignored, "There is no such warning here."},
    {"--diag-error", "-diag-error", List, "<number>", Implemented, "Make these warnings errors, by nvcc's number or tag.", add<&Request::dialectControls, "error={}">},
    {"--diag-suppress", "-diag-suppress", List, "<number>", Implemented, "Silence these warnings, by nvcc's number or tag.", add<&Request::dialectControls, "suppress={}">},
    {"--diag-warn", "-diag-warn", List, "<number>", Implemented, "Show these warnings, by nvcc's number or tag.", add<&Request::dialectControls, "warning={}">},
    {"--display-error-number", "-err-no", Nothing, "", Ignored, "Messages have clang's names, not nvcc's numbers; use -Xcompiler -W... for them."},
    {"--no-display-error-number", "-no-err-no", Nothing, "", Ignored, "Messages have clang's names, not nvcc's numbers; use -Xcompiler -W... for them."},

    // The driver.
    {"--dryrun", "-dryrun", Nothing, "", Implemented, "Print the commands, and run none.", set<&Request::dryRun, true>},
    {"--verbose", "-v", Nothing, "", Implemented, "Print each command as it is run.", set<&Request::verbose, true>},
    {"--verbose2", "-v2", Nothing, "", Implemented, "As --verbose.", set<&Request::verbose, true>},
    {"--threads", "-t", Number, "<count>", Implemented, "Run at most this many jobs at once. The default, 0, is one a processor.", [](Request& request, Value count) { request.threads = unsigned(std::stoul(count)); }},
    {"--jobserver", "-jobserver", Nothing, "", Ignored, "make's jobserver is always obeyed."},
    {"--keep", "-keep", Nothing, "", Implemented, "Keep the intermediate files.", set<&Request::keep, true>},
    {"--save-temps", "-save-temps", Nothing, "", Implemented, "As --keep.", set<&Request::keep, true>},
    {"--keep-dir", "-keep-dir", Word, "<folder>", Implemented, "Where --keep puts them.", store<&Request::keepFolder>},
    {"--objdir-as-tempdir", "-objtemp", Nothing, "", Implemented, "Make the temporary folder beside the output.", set<&Request::scratchBesideOutput, true>},
    {"--clean-targets", "-clean", Nothing, "", Refused, "Delete the outputs yourself; --dryrun names them."},
    {"--time", "-time", Word, "<file>", Implemented, "Append each job's time to a CSV file; - is standard output.", store<&Request::timeFile>},
    {"--run-args", "-run-args", Flags, "<word>", Implemented, "Arguments for the program of --run.", add<&Request::runArguments>},
    {"--list-passes", "", Nothing, "", Implemented, "List reedcc's passes (not in nvcc).", set<&Request::query, Query::Passes>},
    {"--list-gpu-code", "-code-ls", Nothing, "", Implemented, "List the sm_NN that the toolkit has.", [](Request& request, Value) { listGpus(request, Query::GpuCodes); }},
    {"--list-gpu-arch", "-arch-ls", Nothing, "", Implemented, "List the compute_NN that the toolkit has; with --list-gpu-code, as values for -gencode.", [](Request& request, Value) { listGpus(request, Query::GpuArchitectures); }},
    {"--help", "-h", Nothing, "", Implemented, "Print this list.", set<&Request::query, Query::Help>},
    {"--version", "-V", Nothing, "", Implemented, "Print the versions of reedcc and the toolkit.", set<&Request::query, Query::Version>},
};

constexpr bool isWellFormed(const Option& option) {
  return option.help.ends_with('.') && (option.takes == Nothing) == option.values.empty() &&
         (option.support == Implemented || !option.apply);
}
static_assert(std::ranges::all_of(table, isWellFormed));

}  // namespace

std::span<const Option> optionTable() { return table; }

const Option* findOption(std::string_view spelling) {
  for (const Option& option : table)
    if (!spelling.empty() && (option.name == spelling || option.shortName == spelling))
      return &option;
  return nullptr;
}

}  // namespace reedcc
