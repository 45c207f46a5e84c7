#include "options/ClangArguments.h"

#include <algorithm>

#include "options/Actions.h"
#include "options/ArgumentReader.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// Spellings of nvcc's that clang reads in another way, or with other values.
bool clangMeansOther(const std::string& word) {
  static const Words names =
      split("-e -r -t -m -dp -time -Werror -Wconversion -stdlib --stdlib", ' ');
  return contains(names, word.substr(0, word.find('='))) || word == "-m32";
}

bool namesNvccWarning(std::string_view kind) {
  return startsWithAny(kind, {"all-warnings", "cross-execution-space-call", "default-stream-launch",
                              "missing-launch-bounds", "ext-lambda-captures-this"}) ||
         kind == "reorder" || kind == "deprecated-declarations";
}

class ClangReader : ArgumentReader {
 public:
  using ArgumentReader::ArgumentReader;

  Request read(bool nvccFirst) {
    nvccFirst_ = nvccFirst;
    while (!atEnd()) {
      word_ = take();
      if (word_.empty()) continue;
      if (word_ == "-" || !word_.starts_with('-'))
        addFile();
      else if (!readCudaFlag() && !readAsNvccDoes() && !readCommonFlag() && !readNvccFlag())
        readOtherFlag();
    }
    settleArchitectures();
    settlePhase();
    return finish();
  }

 private:
  // Takes "FLAG VALUE", and "FLAG" + joiner + "VALUE".
  bool valued(const std::string& flag, const std::string& joiner = "=") {
    if (word_ != flag && !word_.starts_with(flag + joiner)) return false;
    value_ = word_ == flag ? takeValueOf(flag) : word_.substr(flag.size() + joiner.size());
    return true;
  }

  void addFile() {
    // clang++ takes a .c file for C++, and gives what it does not know to the linker.
    InputKind kind = kindOfFile(word_).value_or(InputKind::Binary);
    if (kind == InputKind::C) kind = InputKind::Cxx;
    const bool binary = kindOfFile(word_) == InputKind::Binary;
    request.inputs.push_back({binary ? kind : language_.value_or(kind), word_});
  }

  void chooseLanguage() {
    if (value_ == "cuda" || value_ == "cu")
      language_ = InputKind::Cuda;
    else if (value_ == "c++" || value_ == "c")
      language_ = value_ == "c" ? InputKind::C : InputKind::Cxx;
    else if (value_ == "none")
      language_.reset();
    else
      throw Error{.cause = "-x " + value_ + " cannot share a command with CUDA",
                  .fix = "compile that file in a command of its own"};
  }

  bool readCudaFlag() {
    if (valued("--cuda-gpu-arch") || valued("--offload-arch"))
      append(architectures_, split(value_, ','));
    else if (valued("--no-cuda-gpu-arch") || valued("--no-offload-arch"))
      std::erase_if(architectures_, [&](auto& name) { return value_ == "all" || name == value_; });
    else if (valued("--no-cuda-include-ptx"))
      withoutPtx_.push_back(value_);
    else if (word_ == "-fgpu-rdc" || word_ == "-fcuda-rdc" || word_ == "-fno-gpu-rdc")
      request.relocatable = word_ != "-fno-gpu-rdc";
    else if (word_ == "--cuda-device-only" || word_ == "--offload-device-only")
      deviceOnly_ = true;
    else if (word_ == "--cuda-host-only" || word_ == "--offload-host-only")
      request.hostOnly = true;
    else if (word_ == "-fgpu-flush-denormals-to-zero" || word_ == "-fcuda-flush-denormals-to-zero")
      request.floatingPoint.flushToZero = true;
    else if (word_ == "--cuda-noopt-device-debug")
      request.deviceDebug = true;
    else if (valued("-fgpu-default-stream"))
      request.perThreadStream = value_ == "per-thread";
    else if (valued("-Xcuda-ptxas"))
      request.ptxasFlags.push_back(value_);
    else if (valued("-Xcuda-fatbinary"))
      request.fatbinaryFlags.push_back(value_);
    else if (valued("-Xarch_host"))
      request.hostFlags.push_back(value_);
    else if (valued("-Xarch_device"))
      request.deviceFlags.push_back(value_);
    else  // These ask for what reedcc always does.
      return valued("--cuda-include-ptx") || word_ == "--offload-link" ||
             word_ == "--cuda-compile-host-device" || word_.ends_with("-offload-new-driver") ||
             word_ == "--no-cuda-version-check" || word_ == "--no-cuda-noopt-device-debug";
    return true;
  }

  bool readAsNvccDoes() { return nvccFirst_ && !word_.starts_with("-x") && readNvccFlag(); }

  // Flags of both compilers that clang does not split at commas, or that take more values.
  bool readCommonFlag() {
    if (valued("-x", ""))
      chooseLanguage();
    else if (valued("-D", "") || valued("-U", ""))
      request.macroFlags.push_back(word_.substr(0, 2) + value_);
    else if (valued("-I", ""))
      request.includeFolders.push_back(value_);
    else if (valued("-isystem") || valued("-isystem", ""))
      request.systemIncludeFolders.push_back(value_);
    else if (valued("-std") || valued("--std"))
      request.standard = value_;
    else if (!findOption(word_.substr(0, word_.find('='))) && valued("-o", ""))
      request.output = value_;
    else if (valued("-target"))
      request.target = value_;
    else if (valued("-MF", ""))
      request.dependencies.file = value_;
    else if (valued("-MT", "") || valued("-MQ", ""))
      request.dependencies.targets.push_back(value_);
    else if (word_ == "-O")
      request.optimization = "1";
    else if (word_ == "-Xlinker")
      actions::addLinkerFlag(request, takeValueOf(word_));
    else if (word_.starts_with("-Wl,"))
      request.inputs.push_back({InputKind::LinkerFlag, word_});
    else if (word_ == "-fsyntax-only")
      request.phase = Phase::SyntaxOnly;
    else if (word_ == "-S")
      assembly_ = true;
    else if (word_ == "-###")
      request.dryRun = true;
    else
      return false;
    return true;
  }

  bool readNvccFlag() {
    const bool nvccWarning = (word_ == "-Werror" && namesNvccWarning(peek())) ||
                             (word_.starts_with("-Werror=") && namesNvccWarning(word_.substr(8)));
    return (nvccWarning || (nvccFirst_ && !word_.starts_with("-Werror")) ||
            !clangMeansOther(word_)) &&
           applyTableOption(word_);
  }

  void readOtherFlag() {
    if (word_ == "-emit-llvm" || word_.starts_with("-Xarch_"))
      throw Error{.cause = word_ + " is not supported for CUDA files",
                  .fix =
                      "-Xarch_host and -Xarch_device pass flags to one side, and --dryrun "
                      "prints clang commands that you can change"};
    // Debug flags stay on the host: on the device they would turn optimisation off.
    Words& flags = nvccFirst_ || word_.starts_with("-g") ? request.hostFlags : request.clangFlags;
    flags.push_back(word_);
    if (takesSeparateValue(word_)) flags.push_back(takeValueOf(word_));
  }

  void settleArchitectures() {
    for (const std::string& name : architectures_) {
      if (!name.starts_with("sm_")) {
        request.mainCode.architecture = name;
        continue;
      }
      CodeRequest code{"compute_" + name.substr(3), {name}};
      if (!contains(withoutPtx_, name) && !contains(withoutPtx_, "all"))
        code.codes.push_back(code.architecture);
      request.generatedCodes.push_back(code);
    }
  }

  void settlePhase() {
    if (request.phase >= Phase::Fatbin) return;
    if (assembly_ && !deviceOnly_)
      throw Error{.cause = "-S needs --cuda-device-only for CUDA files",
                  .fix = "add it to get PTX, or disassemble the object of -c for host code"};
    if (deviceOnly_) request.phase = assembly_ ? Phase::Ptx : Phase::Cubin;
  }

  std::string word_;
  std::string value_;
  std::optional<InputKind> language_;
  Words architectures_;
  Words withoutPtx_;
  bool nvccFirst_ = false;
  bool deviceOnly_ = false;
  bool assembly_ = false;
};

}  // namespace

bool concernsCuda(const Words& arguments) {
  std::string language;
  bool otherSource = false, cudaFlag = false;
  for (size_t at = 0; at < arguments.size(); ++at) {
    const std::string& word = arguments[at];
    if (word.starts_with("-x")) {
      language = word == "-x" && at + 1 < arguments.size() ? arguments[++at] : word.substr(2);
      if (language == "cuda" || language == "cu") return true;
    } else if (word == "-o" || takesSeparateValue(word)) {
      ++at;
    } else if (!word.starts_with('-')) {
      const auto kind = kindOfFile(word);
      if (kind == InputKind::Cuda && (language.empty() || language == "none")) return true;
      otherSource |= kind && kind != InputKind::Binary;
    } else {
      cudaFlag |=
          startsWithAny(word, {"--cuda-", "--offload-arch=sm_", "--offload-link", "-fgpu-rdc",
                               "-dlink", "--device-link", "-gencode", "--generate-code",
                               "-arch=", "-rdc", "-cudart", "-forward-unknown-to-host-compiler"});
    }
  }
  // A link with CUDA's flags may hold relocatable device code.
  return cudaFlag && !(otherSource && contains(arguments, "-c"));
}

Request parseClangArguments(const Words& arguments) {
  // CMake passes this, and the projects that it builds mean their flags as nvcc does.
  return ClangReader(arguments).read(contains(arguments, "-forward-unknown-to-host-compiler"));
}

}  // namespace reedcc
