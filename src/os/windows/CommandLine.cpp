#include "os/windows/CommandLine.h"

#include "os/Files.h"
#include "os/windows/Win32.h"
// After windows.h, whose types it uses.
#include <shellapi.h>

namespace reedcc::os {
namespace {

// Backslashes are special only in front of a quote, the closing one included.
std::string windowsQuote(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\r\n\v\"'*?") == std::string::npos) return word;
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

std::string gnuQuote(const std::string& word) {
  return '"' + replaceAll(replaceAll(word, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

std::string joinCommandLine(const Words& command) {
  Words quoted;
  for (const std::string& word : command) quoted.push_back(windowsQuote(word));
  return join(quoted, " ");
}

Words splitCommandLine(const std::string& line) {
  int count = 0;
  wchar_t** const values = CommandLineToArgvW(wide(line).c_str(), &count);
  Words words;
  for (int index = 0; index < count; ++index) words.push_back(narrow(values[index]));
  LocalFree(static_cast<void*>(values));
  return words;
}

Words throughResponseFile(const Words& command, const std::string& file) {
  const std::string tool = lowercase(fs::path(command.front()).stem().string());
  const bool fromNvidia = contains(Words{"ptxas", "fatbinary", "nvlink"}, tool);
  // clang's driver and GNU's tools read the same quoting on every system; LLVM's others don't.
  const bool readsWindowsQuoting = fromNvidia || startsWithAny(tool, {"llvm-", "lld", "ld"});
  std::string text;
  for (size_t index = 1; index < command.size(); ++index)
    text += (readsWindowsQuoting ? windowsQuote : gnuQuote)(command[index]) + "\n";
  writeFile(file, text);
  if (fromNvidia) return {command.front(), "--options-file", file};
  return {command.front(), "@" + file};
}

}  // namespace reedcc::os
