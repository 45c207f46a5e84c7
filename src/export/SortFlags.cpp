#include "export/SortFlags.h"

#include "options/ArgumentReader.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string withBackslashes(std::string_view text, std::string_view before) {
  std::string escaped;
  for (const char letter : text) {
    if (contains(before, {&letter, 1})) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

// The inverses of splitList, and of splitWords after it.
std::string asListValue(const std::string& text) {
  return contains(text, ",") || contains(text, "\\") ? withBackslashes(text, ",\"'") : text;
}
std::string asFlagsValue(const std::string& text) {
  return asListValue(withBackslashes(text, " \"'\\"));
}

class Sorter {
 public:
  Sorter(const Words& arguments, Syntax syntax, const PathRebaser& rebase)
      : reader_(arguments), syntax_(syntax), rebase_(rebase) {}

  SortedFlags sort() {
    while (!reader_.atEnd()) {
      const std::string& word = reader_.take();
      if (word.empty() || contains(word, "-forward-unknown-")) continue;
      if (!word.starts_with('-'))
        sorted_.link.push_back({rebase_(word), true});
      else if (!(syntax_ == Syntax::Gcc ? readGccFlag(word) : readTableOption(word)))
        readHostFlag(word);
    }
    separateSources();
    return sorted_;
  }

 private:
  // What an option is shows in what it does to an empty request.
  bool readTableOption(const std::string& word, std::string (*escape)(const std::string&) = {}) {
    Words words{word};
    if (!reader_.atEnd()) words.emplace_back(reader_.peek());
    if (escape)
      for (std::string& text : words) text = escape(text);
    ArgumentReader trial(words);
    if (!trial.applyTableOption(trial.take())) return false;
    if (words.size() == 2 && trial.atEnd())
      reader_.take();
    else
      words.resize(1);
    if (!sortPaths(trial.request) && !sortStep(trial.request)) sortOther(trial.request, words);
    return true;
  }

  bool sortPaths(const Request& effect) {
    Words flags;
    for (const std::string& folder : effect.includeFolders) flags.push_back("-I" + listed(folder));
    for (const std::string& folder : effect.systemIncludeFolders)
      append(flags, {"-isystem", listed(folder)});
    for (const std::string& header : effect.preincludes)
      append(flags, {"-include", os::exists(rebase_.absolute(header)) ? listed(header) : header});
    if (!effect.cudaPath.empty()) flags.push_back("--cuda-path=" + rebase_(effect.cudaPath));
    append(sorted_.flags, flags);
    for (const std::string& folder : effect.libraryFolders)
      sorted_.link.push_back({"-L" + listed(folder)});
    return !flags.empty() || !effect.libraryFolders.empty();
  }

  // Options that say what this one command is to make, which each export says in its own way.
  bool sortStep(const Request& effect) {
    if (effect.phase != Phase::Link) {
      sorted_.phase = effect.phase;
      if (effect.relocatable) sorted_.flags.emplace_back("-rdc=true");
    } else if (!effect.output.empty()) {
      sorted_.output = effect.output;
    } else if (!effect.language.empty()) {
      language_ = effect.language;
    } else if (!effect.target.empty()) {
      sorted_.target = effect.target;
    } else {
      const DependencyRequest& rule = effect.dependencies;
      return rule.wanted || rule.phonyTargets || !rule.file.empty() || !rule.targets.empty() ||
             effect.shared || effect.run || effect.dryRun || !effect.runArguments.empty() ||
             !effect.outputFolder.empty();
    }
    return true;
  }

  void sortOther(const Request& effect, const Words& words) {
    if (!effect.inputs.empty())
      for (const std::string& word : words) sorted_.link.push_back({word});
    else if (!effect.mainCode.architecture.empty() || !effect.mainCode.codes.empty() ||
             !effect.generatedCodes.empty())
      append(sorted_.architecture, words);
    else
      append(sorted_.flags, words);
  }

  bool readGccFlag(const std::string& word) {
    const std::string name = word.substr(0, word.find('='));
    if (name == "--cuda-gpu-arch" || name == "--offload-arch") {
      for (const std::string& real : split(word.substr(word.find('=') + 1), ',')) {
        const std::string ptx = replaceAll(real, "sm_", "compute_");
        sorted_.architecture.push_back("-gencode=arch=" + ptx + ",code=[" + ptx + "," + real + "]");
      }
    } else if (word == "-fgpu-rdc") {
      sorted_.flags.emplace_back("-rdc=true");
    } else if (word == "-x") {
      language_ = reader_.takeValueOf(word);
    } else if (word == "-Xlinker") {
      addLinkerFlag(reader_.takeValueOf(word));
    } else if (contains(split("-e -r -t -m -O -dp -time -Werror", ' '), name)) {
      return false;  // nvcc reads these in another way.
    } else {
      try {
        const bool isList = startsWithAny(word, {"-D", "-I", "-L", "-isystem", "-include"});
        return readTableOption(word, isList ? asListValue : nullptr);
      } catch (const Error&) {
        return false;  // A value that nvcc lacks, as in -std=gnu++20.
      }
    }
    return true;
  }

  void readHostFlag(const std::string& word) {
    if (word.starts_with("-Wl,")) {
      for (const std::string& flag : split(word.substr(4), ',')) addLinkerFlag(flag);
      return;
    }
    std::string value = asFlagsValue(word);
    if (takesSeparateValue(word)) value += "," + asFlagsValue(reader_.takeValueOf(word));
    sorted_.flags.push_back("-Xcompiler=" + value);
  }

  void addLinkerFlag(const std::string& flag) {
    sorted_.link.push_back({"-Xlinker=" + asFlagsValue(flag)});
  }

  std::string listed(const std::string& path) const { return asListValue(rebase_(path)); }

  InputKind kindOf(const std::string& path) const {
    const InputKind byEnding = kindOfFile(path).value_or(InputKind::Cxx);
    if (byEnding == InputKind::Binary || language_.empty()) return byEnding;
    if (language_.starts_with("cu")) return InputKind::Cuda;
    return language_ == "c" ? InputKind::C : InputKind::Cxx;
  }

  // Last, because -x may follow the files.
  void separateSources() {
    std::erase_if(sorted_.link, [&](const LinkWord& word) {
      if (!word.isFile) return false;
      const InputKind kind = kindOf(word.text);
      const bool translated = sorted_.phase > Phase::Library && kind != InputKind::Binary;
      if (kind > InputKind::C && !translated) return false;
      sorted_.sources.push_back({kind, word.text});
      return true;
    });
  }

  ArgumentReader reader_;
  Syntax syntax_;
  const PathRebaser& rebase_;
  SortedFlags sorted_;
  std::string language_;
};

}  // namespace

SortedFlags sortFlags(const Words& arguments, Syntax syntax, const PathRebaser& rebase) {
  return Sorter(arguments, syntax, rebase).sort();
}

Words languageFlags(const Source& source) {
  if (kindOfFile(source.path) == source.kind) return {};
  return {"-x", source.kind == InputKind::Cuda ? "cu" : source.kind == InputKind::C ? "c" : "c++"};
}

}  // namespace reedcc
