#include "model/Step.h"

#include <map>

#include "support/Error.h"

namespace reedcc {
namespace {

Words valuesOf(const std::string& field) { return {field}; }
Words valuesOf(const Words& field) { return field; }
Words valuesOf(bool field) { return {field ? "true" : "false"}; }

// Each returns whether the values suit the field.
bool assign(std::string& field, const Words& values) {
  field = join(values, "");
  return values.size() == 1;
}

bool assign(Words& field, const Words& values) {
  field = values;
  return true;
}

bool assign(bool& field, const Words& values) {
  field = values == valuesOf(true);
  return values == valuesOf(field);
}

void visitFields(Step& step, auto visit) {
  std::visit([&](auto& kind) { kind.fields(visit); }, step);
}

template <class... Kinds>
std::optional<Step> stepNamed(std::string_view name, std::type_identity<std::variant<Kinds...>>) {
  std::optional<Step> step;
  ((Kinds::name == name ? void(step = Kinds{}) : void()), ...);
  return step;
}

}  // namespace

Words argumentsOf(Step step) {
  Words arguments{std::visit([](const auto& kind) { return std::string(kind.name); }, step)};
  visitFields(step, [&](const std::string& name, FieldRole, const auto& field) {
    for (const std::string& value : valuesOf(field)) arguments.push_back("--" + name + "=" + value);
  });
  return arguments;
}

Step parseStep(const Words& arguments) {
  std::optional<Step> step;
  if (!arguments.empty()) step = stepNamed(arguments[0], std::type_identity<Step>());
  std::map<std::string, Words> given;
  for (size_t index = 1; index < arguments.size(); ++index) {
    const size_t valueStart = arguments[index].find('=') + 1;
    given[arguments[index].substr(0, valueStart)].push_back(arguments[index].substr(valueStart));
  }
  bool complete = step.has_value();
  if (step)
    visitFields(*step, [&](const std::string& name, FieldRole, auto& field) {
      complete &= assign(field, given["--" + name + "="]);
      given.erase("--" + name + "=");
    });
  if (!complete || !given.empty())
    throw Error{.cause = "no such step: " + shellJoin(arguments),
                .fix = "steps are internal; copy one from the output of --dryrun"};
  return *step;
}

Words filesOf(Step step, FieldRole role) {
  Words files;
  visitFields(step, [&](const std::string&, FieldRole own, const auto& field) {
    if (own == role) append(files, valuesOf(field));
  });
  return files;
}

}  // namespace reedcc
