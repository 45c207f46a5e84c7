#include "Results.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace reedcc::suite {
namespace {

// Values that are not finite must be equal to count as near.
uint64_t ulpsBetween(uint64_t left, uint64_t right, size_t size) {
  const uint64_t sign = 1ULL << (8 * size - 1);
  const uint64_t infinity = size == 4 ? 0x7f800000 : 0x7ff0000000000000;
  const uint64_t one = left & ~sign;
  const uint64_t other = right & ~sign;
  if (std::max(one, other) >= infinity) return UINT64_MAX;
  return (left ^ right) & sign ? one + other : std::max(one, other) - std::min(one, other);
}

}  // namespace

uint64_t Result::at(size_t index) const {
  uint64_t value = 0;
  bytes.copy(reinterpret_cast<char*>(&value), valueSize, index * valueSize);
  return value;
}

Results parseResults(const std::string& file) {
  Results results;
  std::istringstream stream(file);
  for (std::string name, type; stream >> name >> type;) {
    Result result{.isReal = type == "real"};
    size_t count = 0;
    stream >> result.valueSize >> count >> result.inputs >> result.allowedUlps;
    std::getline(stream.ignore(), result.reason);
    result.bytes.resize(result.valueSize * count);
    if (!stream.read(result.bytes.data(), std::ssize(result.bytes))) {
      throw std::runtime_error("the results of " + name + " are cut short");
    }
    if (result.allowedUlps && (result.reason.empty() || !result.isReal)) {
      throw std::runtime_error("the tolerance of " + name + " needs a reason, and real results");
    }
    results[name] = std::move(result);
  }
  return results;
}

std::string compareResult(const std::string& kernel, const Results& ours,
                          const Results& reference) {
  const Result& wanted = reference.at(kernel);
  const auto found = ours.find(kernel);
  if (found == ours.end()) return "reedcc's program has no such result";
  const Result& seen = found->second;
  if (seen.bytes.size() != wanted.bytes.size()) return "the results differ in size";
  size_t differing = 0;
  size_t first = 0;
  for (size_t index = 0; index < wanted.count(); ++index) {
    if (seen.at(index) == wanted.at(index)) continue;
    if (wanted.allowedUlps &&
        ulpsBetween(seen.at(index), wanted.at(index), wanted.valueSize) <= wanted.allowedUlps) {
      continue;
    }
    if (differing++ == 0) first = index;
  }
  if (differing == 0) return "";
  std::ostringstream text;
  text << differing << " of " << wanted.count() << " differ; number " << first << " is 0x"
       << std::hex << seen.at(first) << ", and nvcc's 0x" << wanted.at(first);
  if (const auto inputs = reference.find(wanted.inputs); inputs != reference.end()) {
    text << "; that thread's inputs are";
    for (size_t index = first; index < inputs->second.count(); index += wanted.count()) {
      text << " 0x" << inputs->second.at(index);
    }
  }
  return text.str();
}

}  // namespace reedcc::suite
