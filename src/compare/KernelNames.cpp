#include "compare/KernelNames.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace reedcc::compare {
namespace {

// Under -rdc, nvcc makes a static name unique with a prefix, and clang with a suffix.
std::string withoutUnitId(std::string symbol) {
  constexpr std::string_view prefix = "__nv_static_";
  if (const auto length = numberAfter(symbol, prefix); length && symbol.starts_with(prefix)) {
    const size_t start = prefix.size() + std::to_string(*length).size() + *length + 2;
    if (start < symbol.size()) symbol.erase(0, start);
  }
  for (const char* suffix : {"__intern__", "__static__"})
    symbol = symbol.substr(0, symbol.find(suffix));
  return symbol;
}

int nestingOf(char character) {
  if (contains("<({[", std::string_view(&character, 1))) return 1;
  return contains(">)}]", std::string_view(&character, 1)) ? -1 : 0;
}

// Where the last pair of parentheses opens, if the text ends with it.
size_t parameterListOf(const std::string& name) {
  if (!name.ends_with(')')) return name.size();
  int depth = 0;
  for (size_t at = name.size(); at-- > 0;) {
    depth += (name[at] == ')') - (name[at] == '(');
    if (depth == 0) return at;
  }
  return name.size();
}

// The first identifiers of a symbol: _ZN2ns4fillIfEEv… gives ns::fill.
std::string leadingIdentifiers(std::string_view symbol) {
  const bool nested = symbol.starts_with("_ZN");
  Words identifiers;
  for (size_t at = nested ? 3 : 2; at < symbol.size() && (nested || identifiers.empty());) {
    if (symbol[at] == 'L') ++at;
    const size_t digits = symbol.find_first_not_of("0123456789", at);
    const auto length = parseNumber(symbol.substr(at, digits - at));
    if (!length || digits == symbol.npos || size_t(*length) > symbol.size()) break;
    const std::string_view identifier = symbol.substr(digits, *length);
    if (!startsWithAny(identifier, {"_GLOBAL__N", "_INTERNAL"}))
      identifiers.emplace_back(identifier);
    at = digits + *length;
  }
  return identifiers.empty() ? std::string(symbol) : join(identifiers, "::");
}

}  // namespace

std::string demangled(const std::string& symbol) {
  std::string plain = withoutUnitId(symbol);
  if (!plain.starts_with("_Z")) return plain;
  const std::unique_ptr<char, decltype(&std::free)> name(
      ::abi::__cxa_demangle(plain.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : plain;
}

std::string shortName(const std::string& symbol) {
  std::string name = replaceAll(demangled(symbol), "(anonymous namespace)::", "");
  if (name.starts_with("_Z")) return leadingIdentifiers(name);
  if (name.starts_with("_INTERNAL") && contains(name, "::")) name.erase(0, name.find("::") + 2);
  name.resize(parameterListOf(name));
  return name.starts_with("void ") ? name.substr(5) : name;
}

std::string pairingKey(const std::string& symbol) {
  const std::string name = demangled(symbol);
  const bool hasLocalType =
      std::ranges::any_of(Words{"{lambda", "{unnamed", "$_", "__nv_dl_", "__nv_hdl_"},
                          [&](const std::string& mark) { return contains(name, mark); });
  if (hasLocalType || name.starts_with("_Z")) return leadingIdentifiers(withoutUnitId(symbol));
  return shortName(symbol) + name.substr(parameterListOf(name));
}

Words parameterTypes(const std::string& symbol) {
  const std::string name = demangled(symbol);
  Words types;
  int depth = 0;
  for (size_t at = parameterListOf(name) + 1, start = at; at < name.size(); ++at) {
    if (depth == 0 && (name[at] == ',' || at + 1 == name.size())) {
      if (at > start) types.push_back(trim(name.substr(start, at - start)));
      start = at + 1;
    }
    depth += nestingOf(name[at]);
  }
  return types;
}

bool isSelected(const std::string& symbol, const Words& parts) {
  const std::string name = shortName(symbol);
  return parts.empty() ||
         std::ranges::any_of(parts, [&](const std::string& part) { return contains(name, part); });
}

}  // namespace reedcc::compare
