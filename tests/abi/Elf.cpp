#include "Elf.h"

#include <elf.h>

#include <cstring>
#include <vector>

#include "os/Files.h"

namespace reedcc::suite {
namespace {

template <class Value>
Value readAt(std::string_view bytes, size_t offset) {
  Value value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

class Elf {
 public:
  explicit Elf(const std::string& path) : bytes_(os::readFile(path).value()) {
    const auto header = readAt<Elf64_Ehdr>(bytes_, 0);
    for (size_t index = 0; index < header.e_shnum; ++index) {
      sections.push_back(readAt<Elf64_Shdr>(bytes_, header.e_shoff + index * header.e_shentsize));
    }
    names_ = header.e_shstrndx;
    for (const Elf64_Shdr& table : sections) {
      if (table.sh_type != SHT_SYMTAB) continue;
      for (size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym)) {
        const auto symbol = readAt<Elf64_Sym>(contents(table), offset);
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= sections.size()) continue;
        symbols.emplace(text(table.sh_link, symbol.st_name), symbol);
      }
    }
  }

  std::string nameOf(const Elf64_Shdr& section) const { return text(names_, section.sh_name); }

  std::string_view contents(const Elf64_Shdr& section) const {
    return std::string_view(bytes_).substr(section.sh_offset, section.sh_size);
  }

  std::vector<Elf64_Shdr> sections;
  std::map<std::string, Elf64_Sym> symbols;

 private:
  std::string text(size_t table, size_t offset) const {
    return contents(sections.at(table)).substr(offset).data();
  }

  std::string bytes_;
  size_t names_ = 0;
};

// A kernel's .nv.info section is a list of: format, attribute, and a value or a payload's length.
std::string parametersIn(std::string_view info) {
  constexpr uint8_t formatWithPayload = 4;
  constexpr uint8_t parameterAttribute = 0x17;
  constexpr int sizeShift = 18;
  struct Parameter {
    uint32_t index;
    uint16_t ordinal;
    uint16_t offset;
    uint32_t sizeAndFlags;
  };
  std::map<int, std::string> parameters;
  for (size_t at = 0; at < info.size();) {
    const bool hasPayload = info[at] == formatWithPayload;
    if (hasPayload && info[at + 1] == parameterAttribute) {
      const auto parameter = readAt<Parameter>(info, at + 4);
      parameters[parameter.ordinal] = " " + std::to_string(parameter.offset) + "+" +
                                      std::to_string(parameter.sizeAndFlags >> sizeShift);
    }
    at += 4 + (hasPayload ? readAt<uint16_t>(info, at + 2) : 0);
  }
  std::string text = "parameters";
  for (const auto& parameter : parameters) text += parameter.second;
  return text;
}

std::string hexadecimal(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return text;
}

}  // namespace

std::map<std::string, std::string> describeCubin(const std::string& path) {
  constexpr int entryFlag = 0x10;
  constexpr int managedFlag = 0x04;
  const Elf elf(path);
  std::map<std::string, std::string> facts;
  for (const Elf64_Shdr& section : elf.sections) {
    const std::string name = elf.nameOf(section);
    if (!name.starts_with(".nv.info.")) continue;
    const auto function = elf.symbols.find(name.substr(std::strlen(".nv.info.")));
    if (function != elf.symbols.end() && function->second.st_other & entryFlag) {
      facts["kernel " + function->first] = parametersIn(elf.contents(section));
    }
  }
  for (const auto& [name, symbol] : elf.symbols) {
    const Elf64_Shdr& section = elf.sections[symbol.st_shndx];
    const std::string home = elf.nameOf(section);
    const bool isGlobal = home.starts_with(".nv.global");
    if (name == home || (!isGlobal && home != ".nv.constant3")) continue;
    std::string& fact = facts["variable " + name];
    fact = symbol.st_other & managedFlag ? "managed" : isGlobal ? "global" : "constant";
    fact += ", size " + std::to_string(symbol.st_size);
    if (home == ".nv.global") continue;
    const std::string_view value = elf.contents(section).substr(symbol.st_value, symbol.st_size);
    if (value.find_first_not_of('\0') != value.npos) fact += ", holding " + hexadecimal(value);
  }
  return facts;
}

std::map<std::string, std::string> describeObject(const std::string& path) {
  std::map<std::string, std::string> facts;
  for (const auto& [name, symbol] : Elf(path).symbols) {
    if (ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
    facts["host symbol " + name] = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC
                                       ? "function"
                                       : "variable, size " + std::to_string(symbol.st_size);
  }
  return facts;
}

}  // namespace reedcc::suite
