#include "compare/Arguments.h"

#include <algorithm>

namespace reedcc::compare {
namespace {

uint64_t argumentWord(const Replay& replay, size_t offset) {
  const std::string& bytes = replay.launch().arguments;
  return offset + sizeof(uint64_t) <= bytes.size() ? valueAt<uint64_t>(bytes, offset) : 0;
}

// Where Linux puts a program's heap, its libraries and its stack.
bool isHostAddress(uint64_t word) { return word >> 46 == 1; }

size_t parameterAt(const Replay::Launch& launch, size_t offset) {
  const auto above =
      std::ranges::upper_bound(launch.parameters, offset, {}, &record::Parameter::offset);
  return std::max<size_t>(above - launch.parameters.begin(), 1) - 1;
}

// Empty for a member of a struct, and where the symbol has no types.
std::string declaredType(const Replay& replay, size_t offset) {
  const Words& types = replay.kernel().parameterTypes;
  if (types.empty() || types.size() != replay.launch().parameters.size()) return "";
  return types[parameterAt(replay.launch(), offset)];
}

// Padding holds what the host left there, so a byte that varies in the reference does not count.
bool differsSteadily(const std::vector<Replay>& replays, size_t offset) {
  bool differs = false;
  for (const Replay& replay : replays) {
    if (replay.launch().arguments[offset] == replays[0].launch().arguments[offset]) continue;
    if (replay.run().side == Reference) return false;
    differs = true;
  }
  return differs;
}

}  // namespace

ArgumentSurvey surveyArguments(const std::vector<Replay>& replays) {
  const Replay& first = replays.front();
  const Replay::Launch& launch = first.launch();
  ArgumentSurvey survey;
  const auto noteDifference = [&](size_t offset) {
    if (survey.difference.empty())
      survey.difference =
          "its argument " + std::to_string(parameterAt(launch, offset) + 1) + " differs";
  };
  for (const Replay& replay : replays) {
    const Replay::Launch& other = replay.launch();
    if (other.description.shape != launch.description.shape)
      survey.difference = "its grid, block or shared memory differs";
    survey.areKnown &=
        other.description.argumentsKnown && other.arguments.size() == launch.arguments.size();
  }
  if (!survey.areKnown) return survey;

  for (size_t offset = 0; offset < launch.arguments.size(); offset += sizeof(uint64_t)) {
    const uint64_t word = argumentWord(first, offset);
    const std::string type = declaredType(first, offset);
    if (const auto place = first.resolve(word)) {
      // Two arguments may read one place as different types.
      const auto [hint, isNew] = survey.pointers.try_emplace(*place, typePointedTo(type));
      if (hint->second != typePointedTo(type)) hint->second = nullptr;
      for (const Replay& replay : replays) {
        const auto other = replay.resolve(argumentWord(replay, offset));
        if (other != place) noteDifference(offset);
        if (other && other->region != place->region) survey.pointAlike = false;
      }
      continue;
    }
    if (word != 0 && type.ends_with('*')) survey.unwatchedPointer = parameterAt(launch, offset);
    if (std::ranges::all_of(replays, [&](const Replay& replay) {
          return isHostAddress(argumentWord(replay, offset));
        })) {
      survey.mayPointElsewhere = true;
      continue;
    }
    survey.mayPointElsewhere |= first.mayBeAddress(word);
    for (size_t byte = offset; byte < std::min(offset + sizeof word, launch.arguments.size());
         ++byte)
      if (differsSteadily(replays, byte)) noteDifference(byte);
  }
  return survey;
}

}  // namespace reedcc::compare
