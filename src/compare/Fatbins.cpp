#include "compare/Fatbins.h"

#include <fstream>

#include "os/Environment.h"
#include "os/Files.h"
#include "support/Bytes.h"
#include "support/Elf.h"

namespace reedcc::compare {
namespace {

// The magic number, the version and the size of the header. The size of the entries follows.
constexpr std::string_view fatbinSignature("\x50\xed\x55\xba\x01\x00\x10\x00", 8);

struct FatbinEntry {
  uint16_t kind, version;
  uint32_t headerSize;
  uint64_t size;
  uint32_t compressedSize, optionsOffset, codeVersion, architecture, nameOffset, nameSize;
  uint64_t flags, reserved, uncompressedSize;
};

enum FatbinFlag : uint64_t {
  Lz4 = 0x2000,
  Zstd = 0x8000,
  ForOneGpu = 0x10'0000,
  ForOneFamily = 0x20'0000,
};

class BinaryFile {
 public:
  explicit BinaryFile(const std::string& path) : stream_(fs::path(path).c_str(), std::ios::binary) {
    if (!stream_ || !os::isFile(path))
      throw Error{.cause = "cannot read " + path, .fix = "name a program, library or object"};
    size_ = fs::file_size(path);
  }

  uint64_t size() const { return size_; }

  std::string read(uint64_t offset, uint64_t size) {
    if (offset > size_ || size > size_ - offset) throw damagedFile();
    std::string bytes(size, '\0');
    if (!stream_.seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(size)))
      throw damagedFile();
    return bytes;
  }

  // The size of the file if there is none.
  uint64_t find(std::string_view text, uint64_t from) {
    constexpr uint64_t step = 1 << 16;
    for (; from < size_; from += step) {
      const size_t found = read(from, std::min(step + text.size(), size_ - from)).find(text);
      if (found != std::string::npos) return from + found;
    }
    return size_;
  }

 private:
  std::ifstream stream_;
  uint64_t size_ = 0;
};

template <class Function>
Function* decompressor(const std::string& library, const char* name, const std::string& package) {
  if (void* function = os::libraryFunction(library, name))
    return reinterpret_cast<Function*>(function);
  throw Error{.cause = "the device code is compressed, and lib" + library + " is missing",
              .fix = "build with -no-compress, or install it " + os::whereToGet(package)};
}

std::string decompressed(const FatbinEntry& entry, std::string payload) {
  if ((entry.flags & (Lz4 | Zstd)) == 0) return payload;
  if (entry.uncompressedSize > INT32_MAX || entry.compressedSize > INT32_MAX) throw damagedFile();
  const std::string_view from = slice(payload, 0, entry.compressedSize);
  std::string to(entry.uncompressedSize, '\0');
  const size_t size = (entry.flags & Zstd) != 0
                          ? decompressor<size_t(void*, size_t, const void*, size_t)>(
                                "zstd", "ZSTD_decompress", "libzstd1")(to.data(), to.size(),
                                                                       from.data(), from.size())
                          : decompressor<int(const char*, char*, int, int)>(
                                "lz4", "LZ4_decompress_safe", "liblz4-1")(
                                from.data(), to.data(), int(from.size()), int(to.size()));
  if (size != to.size()) throw damagedFile();
  return to;
}

std::string architectureOf(const FatbinEntry& entry) {
  const char* suffix = entry.flags & ForOneGpu ? "a" : entry.flags & ForOneFamily ? "f" : "";
  return "sm_" + std::to_string(entry.architecture) + suffix;
}

bool isCubin(BinaryFile& file) {
  constexpr uint16_t machineOffset = 18, cudaMachine = 190;
  if (file.size() < machineOffset + 2U) return false;
  const std::string start = file.read(0, machineOffset + 2);
  return start.starts_with(elf::magic) && valueAt<uint16_t>(start, machineOffset) == cudaMachine;
}

}  // namespace

// The signature is looked for, since that serves ELF, PE, COFF and archives alike.
void forEachCubin(const std::string& path, const std::function<void(const EmbeddedCubin&)>& visit) {
  constexpr uint16_t cubinKind = 2;
  constexpr uint64_t headerSize = 16;
  BinaryFile file(path);
  if (isCubin(file)) return visit({.bytes = file.read(0, file.size())});
  for (uint64_t at = 0; (at = file.find(fatbinSignature, at)) + headerSize <= file.size();) {
    const auto size = valueAt<uint64_t>(file.read(at, headerSize), fatbinSignature.size());
    at += headerSize;
    // Code that reads fatbins holds the signature too, but no size that could be one's.
    if (size > UINT32_MAX) continue;
    for (const uint64_t end = at + size; at < end;) {
      const auto entry = valueAt<FatbinEntry>(file.read(at, sizeof(FatbinEntry)), 0);
      if (entry.headerSize < sizeof entry || entry.size > end - at) throw damagedFile();
      at += entry.headerSize;
      if (entry.kind == cubinKind)
        visit({architectureOf(entry), decompressed(entry, file.read(at, entry.size))});
      at += entry.size;
    }
  }
}

}  // namespace reedcc::compare
