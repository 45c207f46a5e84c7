// What the rows of the option table do to a Request.
#pragma once

#include <algorithm>

#include "model/Request.h"

namespace reedcc::actions {

using Value = const std::string&;

// A string literal as a template argument.
template <size_t Size>
struct Pattern {
  char text[Size];
  constexpr Pattern(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
};

template <auto Member, auto Setting>
void set(Request& request, Value) {
  request.*Member = Setting;
}

template <auto Member>
void store(Request& request, Value value) {
  request.*Member = value;
}

// Adds a word to a list; {} in the pattern stands for the option's value.
template <auto Member, Pattern Word = "{}">
void add(Request& request, Value value) {
  (request.*Member).push_back(replaceAll(Word.text, "{}", value));
}

template <auto Member>
void switchFloatingPoint(Request& request, Value on) {
  request.floatingPoint.*Member = on == "true";
}

template <bool Relocatable>
void compileObject(Request& request, Value) {
  request.phase = Phase::Object;
  request.relocatable = Relocatable;
}

template <bool SystemHeaders, bool AlsoCompile>
void listDependencies(Request& request, Value) {
  request.dependencies.wanted = true;
  request.dependencies.systemHeaders = SystemHeaders;
  if (!AlsoCompile) request.phase = Phase::Dependencies;
}

void addLibrary(Request& request, Value name);
void addLinkerFlag(Request& request, Value flag);
void addGeneratedCode(Request& request, Value specification);
void chooseRuntime(Request& request, Value kind);
void listGpus(Request& request, Query query);
void promoteWarnings(Request& request, Value kind);
void limitRegisters(Request& request, Value count);
void warnOfNarrowing(Request& request, Value);
void readFrontEndFlag(Request& request, Value flag);
void reportResourceUsage(Request& request, Value);
void refuseStackProtector(Request& request, Value on);

}  // namespace reedcc::actions
