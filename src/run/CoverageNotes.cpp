// A .gcno file is a header and then records: a tag, a length and fields. Up to GCC 11 lengths count
// words, and strings are padded to whole words. From GCC 12 on they count bytes.
#include "run/CoverageNotes.h"

#include "os/Files.h"
#include "run/StepInput.h"
#include "support/Bytes.h"

namespace reedcc {
namespace {

constexpr uint32_t functionTag = 0x01000000, linesTag = 0x01450000;
constexpr uint64_t wordSize = 4;

// Reads GCC 11's fields, and gives them as GCC 12 writes them.
class NotesReader {
 public:
  explicit NotesReader(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }
  uint32_t number() { return valueAt<uint32_t>(words(1), 0); }
  std::string rest() { return words(rest_.size() / wordSize); }

  std::string words(uint64_t count) {
    const std::string_view taken = slice(rest_, 0, count * wordSize);
    rest_.remove_prefix(taken.size());
    return std::string(taken);
  }

  std::string text() { return encode(textAt(words(number()), 0)); }

  static std::string encode(const std::string& text) {
    return text.empty() ? bytesOf(uint32_t{0}) : bytesOf(uint32_t(text.size() + 1)) + text + '\0';
  }

 private:
  std::string_view rest_;
};

std::string convertFields(uint32_t tag, NotesReader fields) {
  std::string converted;
  if (tag == functionTag) {
    converted += fields.words(3);  // Its identifier and two checksums.
    converted += fields.text();    // Its name.
    converted += fields.words(1);  // Whether it is artificial.
    converted += fields.text();    // Its file.
  } else if (tag == linesTag) {
    converted += fields.words(1);  // The block.
    while (!fields.atEnd()) {
      const uint32_t line = fields.number();
      converted += bytesOf(line);
      if (line == 0) converted += fields.text();
    }
  }
  return converted + fields.rest();
}

}  // namespace

std::string perform(const step::ConvertCoverageNotes& step) {
  const std::string old = contentsOf(step.input);
  NotesReader reader(old);
  std::string notes = reader.words(3);  // The magic number, the version and the stamp.
  notes += bytesOf(uint32_t{0});        // A checksum, which only data files use.
  reader.text();                        // clang gives "." for the working folder.
  notes += NotesReader::encode(step.workingFolder);
  notes += reader.words(1);
  while (const uint32_t tag = reader.number()) {
    const std::string record = reader.words(reader.number());
    const std::string fields = convertFields(tag, NotesReader(record));
    notes += bytesOf(tag) + bytesOf(uint32_t(fields.size())) + fields;
  }
  os::writeFile(step.output, notes);
  return {};
}

}  // namespace reedcc
