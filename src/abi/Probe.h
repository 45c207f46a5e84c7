// Asks any compiler how it lays out the types of a survey, without running what it builds.
// A generated source hands each number to an asm statement, which writes it into the PTX or the
// object file. The optimiser has folded the number from the code that would access the member.
#pragma once

#include <map>

#include "layout/Survey.h"
#include "model/Pass.h"
#include "support/Text.h"

namespace reedcc::abi {

// A type's index and a member's, or `none` for the type itself.
using Question = std::pair<int, int>;

struct Answers {
  // For a type: sizeof, alignof, and the step between elements of an array.
  // For a field: its address, offsetof, and its size. For a base: its address.
  // For a bit-field: its first bit, or -1 if that is far from where it was expected, and its width.
  std::map<Question, std::vector<long long>> numbers;
  std::map<Question, std::string> refusals;
};

struct Prober {
  std::string name;
  Side side = Side::Host;
  // Compiles a source for the host to an object, or for the device to PTX. Optimisation must be on
  // and access control off. The source and `-o` are appended.
  Words command;
  std::string extension = ".cu";
};

// `preamble` is source that declares the types. Throws Error if the compiler rejects that.
Answers probe(const Prober& prober, const std::string& preamble, const Survey& expected);

// `expected`, with the numbers that the other compiler gave.
Survey applyAnswers(Survey expected, const Answers& answers, const std::string& side);

// nvcc's flags for a Prober's command.
Words nvccProbeFlags(Side side);
// Those of g++ and clang++.
Words hostProbeFlags();

}  // namespace reedcc::abi
