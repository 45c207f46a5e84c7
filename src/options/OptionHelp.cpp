#include "options/OptionHelp.h"

#include "options/Option.h"

namespace reedcc {
namespace {

struct Section {
  Support support;
  std::string title;
  std::string column;
};

const Section sections[] = {{Support::Implemented, "Options", "effect"},
                            {Support::Ignored, "Accepted and ignored", "reason"},
                            {Support::Refused, "Refused", "advice"}};

std::string synopsis(const Option& option) {
  std::string text(option.name);
  if (option.takes != Takes::Nothing) text += " " + std::string(option.values);
  if (option.takes == Takes::List || option.takes == Takes::Flags) text += ",...";
  return text;
}

}  // namespace

std::string optionsAsText() {
  std::string text;
  for (const Section& section : sections) {
    text += "\n" + section.title + ":\n";
    for (const Option& option : optionTable()) {
      if (option.support != section.support) continue;
      text += "  " + synopsis(option);
      if (!option.shortName.empty()) text += "  (" + std::string(option.shortName) + ")";
      text += "\n      " + std::string(option.help) + "\n";
    }
  }
  return text;
}

std::string optionsAsMarkdown() {
  std::string text =
      "# Option reference\n\n"
      "`reedcc options > docs/options.md` writes this page from the table that the parser reads.\n"
      "[Switching from nvcc](switching.md) covers spellings, inputs and the name `clang++`.\n";
  for (const Section& section : sections) {
    text += "\n## " + section.title + "\n\n| option | short | " + section.column +
            " |\n|---|---|---|\n";
    for (const Option& option : optionTable()) {
      if (option.support != section.support) continue;
      text += "| `" + replaceAll(synopsis(option), "|", "\\|") + "` | ";
      if (!option.shortName.empty()) text += "`" + std::string(option.shortName) + "` ";
      text += "| " + replaceAll(option.help, "<", "\\<") + " |\n";
    }
  }
  return text;
}

}  // namespace reedcc
