#include "run/PtxKernels.h"

#include "plugin/Interface.h"
#include "support/Text.h"

namespace reedcc {
namespace {

constexpr std::string_view capDirective = ".maxnreg";

std::string headerWithCap(std::string header, std::optional<unsigned> cap) {
  if (const size_t old = header.find(capDirective); old != header.npos)
    header.erase(old, header.find_first_not_of(" 0123456789\r\n", old + capDirective.size()) - old);
  return cap ? header + std::string(capDirective) + " " + std::to_string(*cap) + "\n" : header;
}

Words dynamicSharedArrays(std::string_view ptx) {
  constexpr std::string_view keyword = ".extern .shared ";
  Words names;
  for (size_t at = ptx.find(keyword); at != ptx.npos; at = ptx.find(keyword, at + 1)) {
    const std::string_view declaration = ptx.substr(at, ptx.find_first_of("[;", at) - at);
    names.emplace_back(declaration.substr(declaration.rfind(' ') + 1));
  }
  return names;
}

}  // namespace

std::optional<unsigned> PtxKernel::largestBlock() const {
  const size_t start = std::min(header.find(".maxntid"), header.find(".reqntid"));
  if (start == header.npos) return std::nullopt;
  const std::string_view sizes = header.substr(header.find(' ', start));
  unsigned threads = 1;
  for (const std::string& size : split(sizes.substr(0, sizes.find('\n')), ','))
    threads *= unsigned(parseNumber(trim(size)).value_or(1));
  return threads;
}

bool PtxKernel::hasUsersCap() const { return !hasGrant && contains(header, capDirective); }

bool PtxKernel::asksForBlocks() const { return contains(header, ".minnctapersm"); }

std::map<std::string, PtxKernel> readKernels(std::string_view ptx) {
  constexpr std::string_view keyword = ".entry ";
  const Words arrays = dynamicSharedArrays(ptx);
  std::map<std::string, PtxKernel> kernels;
  for (size_t at = ptx.find(keyword), next = 0; at != ptx.npos; at = next) {
    next = ptx.find(keyword, at + 1);
    const size_t start = at + keyword.size(), end = ptx.find_first_of("{;", start);
    if (end == ptx.npos || ptx[end] != '{') continue;
    const std::string_view header = ptx.substr(start, end - start);
    const std::string_view body = ptx.substr(end, next - end);
    const bool hasGrant =
        contains(header, capDirective) && contains(body, plugin::registerGrantMark);
    const bool hasDynamicShared = std::ranges::any_of(
        arrays, [&](const std::string& array) { return contains(body, " " + array + ";"); });
    kernels.emplace(header.substr(0, header.find_first_of("( \t\r\n")),
                    PtxKernel{header, hasGrant, hasDynamicShared});
  }
  return kernels;
}

std::string withRegisterCaps(const std::string& ptx, const RegisterCaps& caps) {
  const auto kernels = readKernels(ptx);
  std::map<size_t, std::pair<size_t, std::string>> replacements;
  for (const auto& [name, cap] : caps) {
    if (!kernels.contains(name)) continue;
    const std::string_view header = kernels.at(name).header;
    replacements[header.data() - ptx.data()] = {header.size(),
                                                headerWithCap(std::string(header), cap)};
  }
  std::string capped;
  size_t copied = 0;
  for (const auto& [place, replacement] : replacements) {
    capped += ptx.substr(copied, place - copied) + replacement.second;
    copied = place + replacement.first;
  }
  return capped + ptx.substr(copied);
}

}  // namespace reedcc
