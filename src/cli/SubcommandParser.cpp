#include "cli/SubcommandParser.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "support/Error.h"

namespace reedcc {
namespace {

CLI::Option* addValue(CLI::App& app, const std::string& name, std::string& value,
                      const std::string& help, const Words& choices) {
  CLI::Option* option = app.add_option(name, value, help);
  return choices.empty() ? option : option->check(CLI::IsMember(choices));
}

}  // namespace

SubcommandParser::SubcommandParser(const std::string& name, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, "reedcc " + name)) {
  app_->allow_windows_style_options(false);
}

SubcommandParser::~SubcommandParser() = default;

void SubcommandParser::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void SubcommandParser::optional(const std::string& name, std::string& value,
                                const std::string& help, const Words& choices) {
  addValue(*app_, name, value, help, choices);
}

void SubcommandParser::required(const std::string& name, std::string& value,
                                const std::string& help, const Words& choices) {
  addValue(*app_, name, value, help, choices)->required();
}

void SubcommandParser::list(const std::string& name, Words& values, const std::string& help) {
  app_->add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
}

void SubcommandParser::rest(Words& values) {
  app_->allow_extras();
  app_->set_help_flag("--help", "Print this help");
  rest_ = &values;
}

bool SubcommandParser::parse(const Words& arguments) {
  try {
    app_->parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    std::cout << app_->help();
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error{.cause = error.what(), .fix = "see " + app_->get_name() + " --help", .exitCode = 2};
  }
  if (rest_) *rest_ = app_->remaining();
  return true;
}

}  // namespace reedcc
