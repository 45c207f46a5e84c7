#include "doctor/Report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/Error.h"

namespace reedcc {
namespace {

std::string nameOf(Status status) {
  constexpr const char* names[] = {"ok", "absent", "warning", "failed", "skipped"};
  return names[int(status)];
}

std::string padded(std::string text, size_t width) {
  text.resize(std::max(width, text.size()), ' ');
  return text;
}

std::string verdict(const DoctorReport& report) {
  if (!report.canBuild) return "This machine cannot build CUDA programs yet.";
  if (report.canRun) return "This machine can build CUDA programs, and run them.";
  return report.healthy() ? "This machine can build CUDA programs, to be run on another."
                          : "This machine can build CUDA programs, but cannot run them yet.";
}

}  // namespace

void DoctorReport::add(const std::string& name, const Words& needs,
                       const std::function<std::string()>& check, Status onError) {
  for (const std::string& need : needs)
    if (!passed(need)) return checks.push_back({name, Status::Skipped, "needs " + need});
  try {
    checks.push_back({name, Status::Ok, check()});
  } catch (const Error& error) {
    checks.push_back({name, onError, error.cause, error.fix});
  }
}

bool DoctorReport::passed(const std::string& name) const {
  return std::ranges::any_of(
      checks, [&](const Check& check) { return check.name == name && check.status == Status::Ok; });
}

bool DoctorReport::healthy() const {
  return std::ranges::count(checks, Status::Failed, &Check::status) == 0;
}

std::string asText(const DoctorReport& report) {
  constexpr size_t statusWidth = 9, nameWidth = 13;
  const std::string newLine = "\n" + std::string(statusWidth + nameWidth, ' ');
  std::string text;
  for (const auto& [name, status, detail, fix] : report.checks)
    text += padded(nameOf(status), statusWidth) + padded(name, nameWidth) +
            replaceAll(detail + (fix.empty() ? "" : "\nfix: " + fix), "\n", newLine) + "\n";
  return text + "\n" + verdict(report) + "\n";
}

std::string asJson(const DoctorReport& report) {
  using Json = nlohmann::ordered_json;
  Json checks = Json::array();
  for (const auto& [name, status, detail, fix] : report.checks)
    checks.push_back(
        {{"name", name}, {"status", nameOf(status)}, {"detail", detail}, {"fix", fix}});
  const Json json{{"format", 1},
                  {"healthy", report.healthy()},
                  {"canBuild", report.canBuild},
                  {"canRun", report.canRun},
                  {"checks", checks}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace reedcc
