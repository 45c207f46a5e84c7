#include "compare/StoredContents.h"

#include "os/Files.h"

namespace reedcc::compare {

StoredContents::StoredContents(const std::vector<RecordedRun>& runs) {
  for (const RecordedRun& run : runs) {
    const fs::path path = fs::path(run.folder) / record::contentsFile;
    std::ifstream& file = files_.emplace_back(path, std::ios::binary);
    const uint64_t fileSize = file ? fs::file_size(path) : 0;
    record::StoredChunk chunk = {};
    for (uint64_t offset = 0; file.read(reinterpret_cast<char*>(&chunk), sizeof chunk);) {
      offset += sizeof chunk;
      if (chunk.size > std::min(record::chunkBytes, fileSize - offset)) break;
      index_.try_emplace({run.fill, chunk.digest}, Location{files_.size() - 1, offset, chunk.size});
      offset += chunk.size;
      file.seekg(std::streamoff(offset));
    }
    file.clear();
  }
}

std::optional<std::string> StoredContents::read(uint32_t fill, uint64_t digest) {
  const auto found = index_.find({fill, digest});
  if (found == index_.end()) return std::nullopt;
  const auto [file, offset, size] = found->second;
  std::string bytes(size, '\0');
  if (!files_[file].seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(size)))
    return std::nullopt;
  return bytes;
}

}  // namespace reedcc::compare
