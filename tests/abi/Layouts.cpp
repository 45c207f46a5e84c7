#include "Layouts.h"

#include <future>

#include "Settings.h"
#include "abi/Probe.h"
#include "abi/Sides.h"

namespace reedcc::suite {
namespace {

using abi::Answers;
using abi::Survey;

constexpr std::string_view deviceSuffix = " on the device";
constexpr const char* unknown = "?";

// The answers that a compiler would give if the survey were right.
Answers predictedBy(const Survey& survey) {
  Answers answers;
  for (int index = 0; index < std::ssize(survey.types); ++index) {
    const abi::Type& type = survey.types[index];
    answers.numbers[{index, abi::none}] = {type.size, type.alignment, type.size};
    for (int position = 0; position < std::ssize(type.members); ++position) {
      const abi::Member& member = type.members[position];
      const long long offset = member.bitOffset / 8;
      answers.numbers[{index, position}] =
          member.kind == "bit-field" ? std::vector<long long>{member.bitOffset, member.bitSize}
          : member.isBase()          ? std::vector{offset}
                                     : std::vector<long long>{offset, offset, member.bitSize / 8};
    }
  }
  return answers;
}

Layouts layoutsOf(const Survey& survey, const Answers& answers) {
  const auto numbers = [&](int type, int member) -> std::string {
    const auto answer = answers.numbers.find({type, member});
    if (answer == answers.numbers.end()) return unknown;
    Words words;
    for (const long long number : answer->second) words.push_back(std::to_string(number));
    return join(words, " ");
  };
  Layouts layouts;
  for (const abi::Subject& subject : survey.subjects) {
    if (subject.type == abi::none) continue;
    std::string& facts = layouts[subject.name] = numbers(subject.type, abi::none);
    const auto& members = survey.types[subject.type].members;
    for (int position = 0; position < std::ssize(members); ++position) {
      const abi::Member& member = members[position];
      if (member.kind == "vtable pointer") continue;
      facts += "; " + member.name.substr(member.name.rfind(':') + 1) + " " +
               numbers(subject.type, position);
    }
  }
  return layouts;
}

Layouts layoutsOf(const Survey& survey) { return layoutsOf(survey, predictedBy(survey)); }

Words operator+(Words words, const Words& more) {
  append(words, more);
  return words;
}

const std::string& factsOf(const Layouts& layouts, const std::string& type) {
  static const std::string missing = unknown;
  const auto found = layouts.find(type);
  return found == layouts.end() ? missing : found->second;
}

}  // namespace

Measurement measure(const std::string& header, const Words& sabotage) {
  Words flags = settings().flags;
  if (!settings().target.empty()) flags.push_back("--target=" + settings().target);
  const abi::Source source = abi::sourcesFrom(flags + Words{header}).front();
  append(flags, sabotage);
  const abi::Passes passes = abi::surveyPasses(abi::sourcesFrom(flags + Words{header}).front());
  const Survey& questions = passes.host;
  const auto ask = [&](const Words& command, Side side) {
    const abi::Prober prober{.name = command.front(), .side = side, .command = command};
    return layoutsOf(questions, abi::probe(prober, source.preamble(), questions));
  };

  auto reference = std::async(std::launch::async, [&]() -> Sides {
    if (!settings().target.empty()) {
      const Layouts microsoft = layoutsOf(abi::surveyTarget(source, "x86_64-pc-windows-msvc"));
      return {microsoft, microsoft};
    }
    if (settings().nvcc.empty()) return {};
    const Words nvcc = Words{settings().nvcc} + settings().flags;
    return {ask(nvcc + abi::nvccProbeFlags(Side::Host), Side::Host),
            ask(nvcc + abi::nvccProbeFlags(Side::Device), Side::Device)};
  });
  const Words reedcc = Words{settings().reedcc, "-w"} + flags;
  return {.reedcc = {ask(reedcc + abi::nvccProbeFlags(Side::Host), Side::Host),
                     ask(reedcc + Words{"-ptx", "-Xdevice", "-fno-access-control"}, Side::Device)},
          .described = {layoutsOf(passes.host), layoutsOf(passes.devices.front())},
          .reference = reference.get()};
}

Outcome judge(const Measurement& measurement, const std::string& type) {
  const std::string& ours = factsOf(measurement.reedcc.host, type);
  if (ours != factsOf(measurement.reedcc.device, type)) return Outcome::PassesDisagree;
  if (contains(ours, unknown)) return Outcome::Unmeasured;
  if (ours != factsOf(measurement.described.host, type) ||
      ours != factsOf(measurement.described.device, type)) {
    return Outcome::Misdescribed;
  }
  if (measurement.reference.host.empty()) return Outcome::Agrees;
  const std::string& host = factsOf(measurement.reference.host, type);
  const std::string& device = factsOf(measurement.reference.device, type);
  if (contains(host + device, unknown)) return Outcome::Unmeasured;
  if (host != device) return Outcome::NvccContradictsItself;
  return ours == host ? Outcome::Agrees : Outcome::DiffersFromReference;
}

std::string evidence(const Measurement& measurement, const std::string& type) {
  std::string text = type +
                     ": size alignment stride; field address offsetof size; base address; "
                     "bit-field position width\n";
  const auto add = [&](std::string side, const Layouts& layouts) {
    side.resize(24, ' ');
    if (!layouts.empty()) text += "  " + side + factsOf(layouts, type) + "\n";
  };
  add("reedcc host", measurement.reedcc.host);
  add("reedcc device", measurement.reedcc.device);
  if (judge(measurement, type) == Outcome::Misdescribed) {
    add("described for host", measurement.described.host);
    add("described for device", measurement.described.device);
  }
  if (settings().target.empty()) {
    add("nvcc host", measurement.reference.host);
    add("nvcc device", measurement.reference.device);
  } else {
    add("clang's MSVC layout", measurement.reference.host);
  }
  return text;
}

Layouts toRecording(const Sides& sides) {
  Layouts recording = sides.host;
  for (const auto& [type, facts] : sides.device) {
    if (facts != factsOf(sides.host, type)) recording[type + std::string(deviceSuffix)] = facts;
  }
  return recording;
}

Sides fromRecording(const Layouts& recording) {
  Sides sides;
  for (const auto& [type, facts] : recording) {
    if (type.ends_with(deviceSuffix)) continue;
    const auto apart = recording.find(type + std::string(deviceSuffix));
    sides.host[type] = facts;
    sides.device[type] = apart == recording.end() ? facts : apart->second;
  }
  return sides;
}

}  // namespace reedcc::suite
