#include "cache/Macros.h"

#include <algorithm>
#include <array>
#include <utility>

namespace reedcc {
namespace {

std::string macroName(const std::string& flag) {
  const auto end = std::find_if(flag.begin() + 2, flag.end(), [](unsigned char letter) {
    return !std::isalnum(letter) && letter != '_';
  });
  return {flag.begin() + 2, end};
}

// The plugin reads reserved names itself. A function-like macro leaves no sign of the places where
// its name stands alone.
bool isPlainDefinition(const std::string& flag, const std::string& name) {
  return flag[1] == 'D' && !name.empty() && !name.starts_with("__") &&
         (flag.size() == name.size() + 2 || flag[name.size() + 2] == '=');
}

}  // namespace

MacroFlags takeMacroFlags(Words& flags) {
  std::map<std::string, std::vector<size_t>> places;
  std::string passedOn;
  for (size_t at = 1; at < flags.size(); ++at) {
    const std::string &flag = flags[at], &before = flags[at - 1];
    const bool isValue = before == "-D" || before == "-U" || before == "-I" ||
                         (startsWithAny(before, {"-X", "-mllvm", "-i"}) && !contains(before, "="));
    if (isValue || startsWithAny(flag, {"-Wp,", "-X", "--define-macro", "--undefine-macro"}))
      passedOn += flag + " ";
    else if (startsWithAny(flag, {"-D", "-U"}))
      places[macroName(flag)].push_back(at);
  }
  MacroFlags macros;
  for (const auto& [name, where] : places) {
    std::string& flag = flags[where.front()];
    const auto isPassedOnAs = [&](const char* lead) { return contains(passedOn, lead + name); };
    if (where.size() == 1 && isPlainDefinition(flag, name) && !passedOn.starts_with(name) &&
        std::ranges::none_of(std::array{"-D", "-U", " ", ",", "="}, isPassedOnAs))
      macros[name] = std::exchange(flag, {});
  }
  std::erase(flags, "");
  return macros;
}

std::string withoutCommandLineNumbers(const std::string& messages) {
  const std::string file = "<command line>:";
  std::string result = messages;
  for (size_t at = 0; (at = result.find(file, at)) != std::string::npos;) {
    at += file.size();
    const std::string number = result.substr(at, result.find_first_not_of("0123456789", at) - at);
    if (number.empty()) continue;
    result.replace(at, number.size(), "1");
    // The quotation below has the number in its margin.
    const size_t quotation = result.find_first_not_of(' ', result.find('\n', at) + 1);
    if (quotation != std::string::npos &&
        result.compare(quotation, number.size() + 2, number + " |") == 0)
      result.replace(quotation, number.size(), std::string(number.size() - 1, ' ') + "1");
  }
  return result;
}

}  // namespace reedcc
