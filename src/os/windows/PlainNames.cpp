// A process has its working folder in Unicode, so relative names in ASCII reach files that the
// program could not name in full. Short (8.3) names would not do: many volumes have none.
#include <algorithm>
#include <map>

#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "os/windows/CommandLine.h"
#include "os/windows/ScratchProcess.h"
#include "os/windows/Win32.h"

namespace reedcc::os {
namespace {

// The tools also split names at commas, and read quotes in them.
bool isPlain(std::string_view name) {
  return std::ranges::all_of(
      name, [](unsigned char letter) { return letter < 0x80 && letter != ',' && letter != '\''; });
}

bool canOpen(const std::string& path) {
  return isPlain(path) && fs::absolute(path).native().size() < MAX_PATH;
}

class StandIns {
 public:
  // Files of one folder stay together and keep their names, for the sake of -L and -l.
  void add(const std::string& path) {
    constexpr size_t longestKept = 64;
    const fs::path original(path);
    const std::string folder = "reedcc-files-" + std::to_string(folders_.size());
    const std::string& place =
        folders_.try_emplace(original.parent_path().generic_string(), folder).first->second;
    fs::create_directory(inScratch(place));
    std::string name = original.filename().string();
    if (!isPlain(name) || name.size() > longestKept) {
      const std::string ending = original.extension().string();
      name = "file-" + std::to_string(files_.size()) + (isPlain(ending) ? ending : "");
    }
    files_.try_emplace(path, place + "/" + name);
  }

  void bringIn(const std::string& path) const {
    const std::string standIn = inScratch(files_.at(path));
    if (!isFile(path) || exists(standIn)) return;
    std::error_code error;
    fs::create_hard_link(path, standIn, error);
    if (error) fs::copy_file(path, standIn);
  }

  void bringOut(const std::string& path) const {
    if (const std::string standIn = inScratch(files_.at(path)); isFile(standIn))
      moveFile(standIn, path);
  }

  // A file is named by a whole word, or by the end of one after an equals sign.
  std::string translate(const std::string& word) const {
    if (word.starts_with("-L") && folders_.contains(word.substr(2)))
      return "-L" + folders_.at(word.substr(2));
    for (size_t start = 0; start <= word.size();) {
      std::string rest = word.substr(start);
      std::erase(rest, '"');
      if (files_.contains(rest)) return word.substr(0, start) + files_.at(rest);
      start = std::min(word.find('=', start), word.size()) + 1;
    }
    return word;
  }

  std::string restoreNames(std::string messages) const {
    for (auto file = files_.rbegin(); file != files_.rend(); ++file)
      messages = replaceAll(messages, file->second, file->first);
    return messages;
  }

  const std::string& folder() const { return scratch_.path(); }
  std::string inScratch(const std::string& name) const { return folder() + "/" + name; }

 private:
  TemporaryFolder scratch_;
  std::map<std::string, std::string> folders_, files_;
};

bool fitsOnOneLine(const Words& command) {
  return joinCommandLine(command).size() <= longestCommandLine;
}

}  // namespace

ProcessResult runOnPlainNames(const Words& command, const Words& inputs, const Words& outputs) {
  Words files = inputs;
  append(files, outputs);
  if (std::ranges::all_of(files, canOpen) && isPlain(environment("TEMP")) && fitsOnOneLine(command))
    return runCaptured(command);

  StandIns standIns;
  for (const std::string& file : files) standIns.add(file);
  for (const std::string& input : inputs) standIns.bringIn(input);
  Words plain{fs::absolute(command.front()).generic_string()};
  for (size_t index = 1; index < command.size(); ++index)
    plain.push_back(standIns.translate(command[index]));
  if (!fitsOnOneLine(plain)) {
    const std::string name = "arguments.rsp";
    plain = throughResponseFile(plain, standIns.inScratch(name));
    plain.back() = name;
  }
  ProcessResult result = runInScratchFolder(plain, standIns.folder());
  for (const std::string& output : outputs) standIns.bringOut(output);
  result.output = standIns.restoreNames(result.output);
  result.errors = standIns.restoreNames(result.errors);
  return result;
}

}  // namespace reedcc::os
