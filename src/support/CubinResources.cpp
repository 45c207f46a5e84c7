#include "support/CubinResources.h"

#include <algorithm>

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

constexpr uint8_t sizedFormat = 4, frameSizeAttribute = 0x11, registerCountAttribute = 0x2f;
constexpr uint8_t kernelFlag = 0x10;

}  // namespace

std::map<std::string, FunctionResources> readResources(std::string_view cubin) {
  const std::vector<elf::Section> sections = elf::readSections(cubin);
  const auto contents = [&](std::string_view name) -> std::string_view {
    const auto section = std::ranges::find(sections, name, &elf::Section::name);
    if (section == sections.end()) return {};
    return slice(cubin, section->header.offset, section->sizeInFile());
  };
  const std::string_view attributes = contents(".nv.info"), symbols = contents(".symtab"),
                         names = contents(".strtab");
  std::map<std::string, FunctionResources> functions;
  for (uint64_t offset = 0; offset < attributes.size();) {
    const auto attribute = valueAt<CubinAttribute>(attributes, offset);
    offset += sizeof attribute;
    if (attribute.format != sizedFormat) continue;
    const std::string_view fields = slice(attributes, offset, attribute.value);
    offset += attribute.value;
    if (attribute.kind != frameSizeAttribute && attribute.kind != registerCountAttribute) continue;
    const auto symbol =
        valueAt<ElfSymbol>(symbols, valueAt<uint32_t>(fields, 0) * sizeof(ElfSymbol));
    FunctionResources& function = functions[textAt(names, symbol.name)];
    function.isKernel = (symbol.other & kernelFlag) != 0;
    (attribute.kind == frameSizeAttribute ? function.frameBytes : function.registers) =
        valueAt<uint32_t>(fields, sizeof(uint32_t));
  }
  return functions;
}

}  // namespace reedcc
