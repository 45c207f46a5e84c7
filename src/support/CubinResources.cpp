#include "support/CubinResources.h"

#include <algorithm>
#include <array>

#include "support/Bytes.h"
#include "support/Elf.h"

namespace reedcc {
namespace {

struct ElfSymbol {
  uint32_t name;
  uint8_t info, other;
  uint16_t section;
  uint64_t value, size;
};

// An entry of .nv.info. Only in the sized format does the value give the bytes that follow.
struct CubinAttribute {
  uint8_t format, kind;
  uint16_t value;
};

enum AttributeKind : uint8_t {
  MostThreads = 0x05,
  RequiredThreads = 0x10,
  FrameSize = 0x11,
  StackSize = 0x12,
  RegisterCount = 0x2f,
  Annotations = 0x55,
};

class Cubin {
 public:
  explicit Cubin(std::string_view bytes) : bytes_(bytes), sections_(elf::readSections(bytes)) {
    for (const elf::Section& section : sections_) byName_.emplace(section.name, &section);
  }

  uint64_t sizeOf(const std::string& name) const {
    const auto section = byName_.find(name);
    return section == byName_.end() ? 0 : section->second->header.size;
  }

  std::string_view contentsOf(const std::string& name) const {
    const auto section = byName_.find(name);
    if (section == byName_.end()) return {};
    return slice(bytes_, section->second->header.offset, section->second->sizeInFile());
  }

  // The attributes of a section that have fields.
  std::vector<std::pair<uint8_t, std::string_view>> attributesIn(const std::string& name) const {
    constexpr uint8_t sizedFormat = 4;
    const std::string_view contents = contentsOf(name);
    std::vector<std::pair<uint8_t, std::string_view>> attributes;
    for (uint64_t offset = 0; offset < contents.size();) {
      const auto attribute = valueAt<CubinAttribute>(contents, offset);
      offset += sizeof attribute;
      if (attribute.format != sizedFormat) continue;
      attributes.emplace_back(attribute.kind, slice(contents, offset, attribute.value));
      offset += attribute.value;
    }
    return attributes;
  }

  uint64_t symbolCount() const { return contentsOf(".symtab").size() / sizeof(ElfSymbol); }
  ElfSymbol symbol(uint64_t index) const {
    return valueAt<ElfSymbol>(contentsOf(".symtab"), index * sizeof(ElfSymbol));
  }
  std::string nameOf(const ElfSymbol& symbol) const {
    return textAt(contentsOf(".strtab"), symbol.name);
  }
  std::string_view sectionOf(const ElfSymbol& symbol) const {
    return symbol.section < sections_.size() ? sections_[symbol.section].name : std::string_view();
  }

 private:
  std::string_view bytes_;
  std::vector<elf::Section> sections_;
  std::map<std::string, const elf::Section*> byName_;
};

// Each annotation of a spill is its kind and the offset of the instruction.
unsigned countSpills(std::string_view annotations) {
  constexpr uint32_t spill = 1;
  unsigned count = 0;
  for (uint64_t offset = 0; offset + 8 <= annotations.size(); offset += 8) {
    if (valueAt<uint32_t>(annotations, offset) != spill) break;
    ++count;
  }
  return count;
}

void addOwnSections(const Cubin& cubin, const std::string& name, FunctionResources& function) {
  function.sharedBytes = unsigned(cubin.sizeOf(".nv.shared." + name));
  for (const auto& [kind, fields] : cubin.attributesIn(".nv.info." + name)) {
    if (kind == Annotations) function.spills += countSpills(fields);
    if (kind != MostThreads && kind != RequiredThreads) continue;
    const auto [x, y, z] = valueAt<std::array<uint32_t, 3>>(fields, 0);
    function.launchBound = x * y * z;
  }
}

}  // namespace

std::map<std::string, FunctionResources> readResources(std::string_view bytes) {
  constexpr uint8_t kernelFlag = 0x10;
  constexpr uint32_t unbounded = UINT32_MAX;
  const Cubin cubin(bytes);
  std::map<std::string, FunctionResources> functions;
  for (const auto& [kind, fields] : cubin.attributesIn(".nv.info")) {
    if (kind != FrameSize && kind != StackSize && kind != RegisterCount) continue;
    const auto [index, value] = valueAt<std::array<uint32_t, 2>>(fields, 0);
    const ElfSymbol symbol = cubin.symbol(index);
    FunctionResources& function = functions[cubin.nameOf(symbol)];
    function.isKernel = (symbol.other & kernelFlag) != 0;
    if (kind == RegisterCount) function.registers = value;
    if (kind == FrameSize) function.frameBytes = value;
    if (kind != RegisterCount && value != unbounded)
      function.stackBytes = std::max(function.stackBytes, value);
  }
  for (auto& [name, function] : functions) addOwnSections(cubin, name, function);
  return functions;
}

CubinData readData(std::string_view bytes) {
  const Cubin cubin(bytes);
  CubinData data;
  for (uint64_t index = 0; index < cubin.symbolCount(); ++index) {
    const ElfSymbol symbol = cubin.symbol(index);
    const std::string name = cubin.nameOf(symbol);
    if (name == "malloc") data.usesHeap = true;
    // Bank 0 holds the arguments, and the others but 3 what ptxas makes itself.
    const bool isData = startsWithAny(cubin.sectionOf(symbol), {".nv.global", ".nv.constant3"});
    if (isData && symbol.size != 0) data.variables.push_back(name);
  }
  return data;
}

}  // namespace reedcc
