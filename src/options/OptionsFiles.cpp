#include "options/OptionsFiles.h"

#include "options/Option.h"
#include "options/Splitting.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr size_t maxDepth = 32;
constexpr size_t maxFilesRead = 4096;
constexpr size_t maxBytes = 64 << 20;

class Expansion {
 public:
  Words words;

  void add(const Words& arguments) {
    for (size_t at = 0; at < arguments.size(); ++at) {
      const std::string& word = arguments[at];
      const size_t equals = word.find('=');
      const Option* option = findOption(word.substr(0, equals));
      const bool valueFollows = option && option->takes != Takes::Nothing &&
                                equals == std::string::npos && at + 1 < arguments.size();
      if (word.size() > 1 && word.front() == '@') {
        addFile(word.substr(1));
      } else if (option && option->name == "--options-file" &&
                 (valueFollows || equals != std::string::npos)) {
        for (const auto& path : splitList(valueFollows ? arguments[++at] : word.substr(equals + 1)))
          addFile(replaceAll(path, "\"", ""));
      } else {
        words.push_back(word);
        // The @ of "-Xlinker @file" is the linker's to read.
        if (valueFollows && arguments[at + 1].starts_with('@')) words.push_back(arguments[++at]);
      }
    }
  }

 private:
  void addFile(const std::string& path) {
    const std::string identity = os::realPath(path);
    if (contains(open_, identity))
      throw Error{.cause = "the options file " + path + " includes itself",
                  .fix = "remove the line that names it from " + open_.back()};
    const auto text = os::readFile(path, maxBytes + 1);
    if (!text)
      throw Error{.cause = "cannot read the options file " + path,
                  .fix = "check its name; a relative one starts from the current folder"};
    bytesRead_ += text->size();
    if (open_.size() == maxDepth || ++filesRead_ > maxFilesRead || bytesRead_ > maxBytes)
      throw Error{.cause = "at " + path +
                           ", the options files pass a limit: 32 deep, 4096 files, 64 MiB in all",
                  .fix = "merge or shorten them"};
    if (text->find('\0') != std::string::npos)
      throw Error{.cause = "the options file " + path + " is not UTF-8 text",
                  .fix = "save it as UTF-8, not as UTF-16"};
    open_.push_back(identity);
    add(splitWords(withoutByteOrderMark(*text), path));
    open_.pop_back();
  }

  Words open_;
  size_t filesRead_ = 0;
  size_t bytesRead_ = 0;
};

Words flagsIn(const std::string& variable) {
  Words flags;
  for (const std::string& word : splitWords(os::environment(variable), variable)) {
    if (word.ends_with(nvccStopper) && !flags.empty())
      flags.pop_back();  // Its -include.
    else
      flags.push_back(word);
  }
  return flags;
}

}  // namespace

Words expandOptionsFiles(const Words& arguments) {
  Expansion expansion;
  expansion.add(arguments);
  return std::move(expansion.words);
}

Words withEnvironmentFlags(const Words& arguments) {
  Words words = flagsIn("NVCC_PREPEND_FLAGS");
  append(words, arguments);
  append(words, flagsIn("NVCC_APPEND_FLAGS"));
  return words;
}

}  // namespace reedcc
