#pragma once

#include <memory>

#include "support/Text.h"

namespace CLI {
class App;
}

namespace reedcc {

// The arguments of one subcommand. CLI11 stays behind this class, being slow to compile.
class SubcommandParser {
 public:
  SubcommandParser(const std::string& name, const std::string& description);
  ~SubcommandParser();

  // A name without dashes is positional. `choices`, if any, are the values allowed.
  void flag(const std::string& name, bool& value, const std::string& help);
  void optional(const std::string& name, std::string& value, const std::string& help,
                const Words& choices = {});
  void required(const std::string& name, std::string& value, const std::string& help,
                const Words& choices = {});
  void list(const std::string& name, Words& values, const std::string& help);
  // Words that nothing else takes, such as sources and compiler flags, in their order.
  void rest(Words& values);

  // False if --help was asked for and printed. Throws Error with exit code 2.
  bool parse(const Words& arguments);

 private:
  std::unique_ptr<CLI::App> app_;
  Words* rest_ = nullptr;
};

}  // namespace reedcc
