#include "abi/Probe.h"

#include <algorithm>
#include <bit>
#include <sstream>

#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc::abi {
namespace {

// Errors name this file, with one question on each line.
constexpr std::string_view questionsFile = "reedcc-questions";

// The pragma lifts nvcc's access control. nvcc has no offsetof for a reference, so one is read from
// bytes that hold an address only where it is expected. A virtual base needs an object of known
// type: clang folds its place only in a constant, and the others only in a local variable that
// is declared without a typedef. clang folds no load that straddles a store, so it reads bytes.
constexpr const char* macros = R"cpp(
#ifdef __NVCC__
#pragma nv_diag_suppress 265, 308, 330, 410, 1427
#endif
#ifdef __CUDA_ARCH__
#define REEDCC_SPACE __device__
#define REEDCC_SAY(text, ...) asm volatile("// @fact " text " @" ::__VA_ARGS__)
#define REEDCC_NUMBER(value) "l"((long long)(value))
#else
#define REEDCC_SPACE
#define REEDCC_SAY(text, ...) asm volatile(".ascii \"@fact " text " @\"" ::__VA_ARGS__)
#define REEDCC_NUMBER(value) "ri"((long long)(value))
#endif
#define REEDCC_SAY1(id, a) REEDCC_SAY(id " %0", REEDCC_NUMBER(a))
#define REEDCC_SAY3(id, a, b, c) \
    REEDCC_SAY(id " %0 %1 %2", REEDCC_NUMBER(a), REEDCC_NUMBER(b), REEDCC_NUMBER(c))
  template <class T>
  struct ReedccElement {
    typedef T type;
  };
  template <class T, decltype(sizeof 0) n>
  struct ReedccElement<T[n]> : ReedccElement<T> {};
#define REEDCC_BARE(...) __VA_ARGS__
#define REEDCC_OBJECT ((ReedccType*)reedccBytes)
#define REEDCC_TYPE(id) \
    REEDCC_SAY3(id, sizeof(ReedccType), alignof(ReedccType), (char*)(REEDCC_OBJECT + 1) - reedccBytes)
#define REEDCC_FIELD(id, name, size)                                             \
    REEDCC_SAY3(id, (char*)__builtin_addressof(REEDCC_OBJECT->name) - reedccBytes, \
                __builtin_offsetof(ReedccType, name), size)
#define REEDCC_REFERENCE(id, name, offset)                                      \
    {                                                                             \
      alignas(ReedccType) char reedccRoom[sizeof(ReedccType) + offset + 8] = {};  \
      reedccRoom[offset + 1] = 1;                                                 \
      const bool reedccFound =                                                    \
          (long long)__builtin_addressof(((ReedccType*)reedccRoom)->name) == 256; \
      REEDCC_SAY3(id, reedccFound ? offset : -1, offset, sizeof(void*));          \
    }
#define REEDCC_DISTANCE(object, ...) \
    (char*)(__VA_ARGS__*)__builtin_addressof(object) - (char*)__builtin_addressof(object)
#define REEDCC_BASE(id, ...)                                                    \
    {                                                                             \
      alignas(ReedccType) char reedccRoom[sizeof(ReedccType)];                    \
      REEDCC_SAY1(id, (char*)(__VA_ARGS__*)(ReedccType*)reedccRoom - reedccRoom); \
    }
#if defined(__clang__) && (defined(__REEDCC__) || !defined(__NVCC__))
#define REEDCC_EXTERN(...) extern REEDCC_SPACE __VA_ARGS__;
#define REEDCC_VIRTUAL_BASE(id, object, whole, ...)                             \
    {                                                                             \
      static const long long reedccOffset = REEDCC_DISTANCE(object, __VA_ARGS__); \
      REEDCC_SAY1(id, reedccOffset);                                              \
    }
#else
#define REEDCC_EXTERN(...)
#define REEDCC_VIRTUAL_BASE(id, object, whole, ...)                  \
    {                                                                  \
      union ReedccRoom {                                               \
        REEDCC_BARE whole value;                                       \
        REEDCC_SPACE ReedccRoom() {}                                   \
        REEDCC_SPACE ~ReedccRoom() {}                                  \
      } reedccRoom;                                                    \
      REEDCC_SAY1(id, REEDCC_DISTANCE(reedccRoom.value, __VA_ARGS__)); \
    }
#endif
#ifdef __clang__
#define REEDCC_BYTE(word, byte) \
    ((unsigned)((unsigned char*)reedccWords)[4 * (word) + byte] << 8 * byte)
#define REEDCC_WORD(n) \
    REEDCC_NUMBER(       \
        (int)(REEDCC_BYTE(n, 0) | REEDCC_BYTE(n, 1) | REEDCC_BYTE(n, 2) | REEDCC_BYTE(n, 3)))
#else
#define REEDCC_WORD(n) REEDCC_NUMBER(reedccWords[n])
#endif
#define REEDCC_BITS(id, name, first)                                                           \
    {                                                                                            \
      alignas(ReedccType) alignas(int) int reedccWords[sizeof(ReedccType) / 4 + first + 7] = {}; \
      ((ReedccType*)reedccWords)->name = (decltype(REEDCC_OBJECT->name))-1;                      \
      REEDCC_SAY(id " %0 %1 %2 %3 %4 %5", REEDCC_WORD(first), REEDCC_WORD(first + 1),            \
                 REEDCC_WORD(first + 2), REEDCC_WORD(first + 3), REEDCC_WORD(first + 4),         \
                 REEDCC_WORD(first + 5));                                                        \
    }
)cpp";

// A bit-field is set to all ones, and sought in six 32-bit words from this one on.
int64_t firstWordFor(const Member& member) {
  return std::max<int64_t>((member.bitOffset + member.bitSize / 2) / 32 - 2, 0);
}

std::string spellingOf(const Type& type) {
  return "__typeof__(" + (type.kind == "pointer" ? "void*" : type.spelling) + ")";
}

bool isAsked(const Type& type) {
  return type.kind == "pointer" || (type.kind != "array" && !type.spelling.empty());
}

class Questionnaire {
 public:
  Questionnaire(const Survey& survey, const Answers& known) : survey_(survey) {
    for (int index = 0; index < std::ssize(survey.types); ++index) {
      const Type& type = survey.types[index];
      if (!isAsked(type) || known.refusals.contains({index, none})) continue;
      const std::string number = std::to_string(index);
      std::string opening = "extern \"C\" REEDCC_SPACE __attribute__((used)) void reedccProbe" +
                            number + "(char* reedccBytes) { typedef " + spellingOf(type) +
                            " ReedccType; REEDCC_TYPE(\"" + number + " -1\");";
      if (!type.members.empty() && type.members.back().kind == "virtual base") {
        opening = "REEDCC_EXTERN(" + spellingOf(type) + " reedccObject" + number + ") " + opening;
      }
      add({index, none}, opening);
      for (int member = 0; member < std::ssize(type.members); ++member) {
        if (!known.refusals.contains({index, member})) add({index, member}, ask(index, member));
      }
      add({index, none}, "}");
    }
  }

  const std::string& text() const { return text_; }

  // Notes the questions that the compiler's errors name, and says whether there were any.
  bool noteRefusals(const std::string& diagnostics, Answers& answers) const {
    const size_t before = answers.refusals.size();
    std::string error;
    for (const std::string& line : split(diagnostics, '\n')) {
      if (const size_t at = line.find("error"); at != std::string::npos) error = line.substr(at);
      const size_t at = line.find(questionsFile);
      if (at == std::string::npos) continue;
      const auto number = numberAfter(line, line.substr(at, questionsFile.size() + 1));
      if (number && *number >= 1 && *number <= std::ssize(lines_)) {
        answers.refusals.emplace(lines_[*number - 1], error);
      }
    }
    return answers.refusals.size() > before;
  }

 private:
  void add(Question question, const std::string& line) {
    lines_.push_back(question);
    text_ += line + "\n";
  }

  std::string ask(int index, int position) const {
    const Member& member = survey_.types[index].members[position];
    const Type& type = survey_.types[member.type];
    const std::string id = "(\"" + std::to_string(index) + " " + std::to_string(position) + "\", ";
    if (member.kind == "vtable pointer" || (member.isBase() && type.spelling.empty())) return "";
    if (member.kind == "base") return "REEDCC_BASE" + id + type.spelling + ");";
    if (member.kind == "virtual base") {
      return "REEDCC_VIRTUAL_BASE" + id + "reedccObject" + std::to_string(index) + ", (" +
             survey_.types[index].spelling + "), " + type.spelling + ")";
    }
    if (member.kind == "reference") {
      return "REEDCC_REFERENCE" + id + member.name + ", " + std::to_string(member.bitOffset / 8) +
             ")";
    }
    if (member.kind == "bit-field") {
      return "REEDCC_BITS" + id + member.name + ", " + std::to_string(firstWordFor(member)) + ")";
    }
    const std::string size =
        type.name.ends_with("[]") ? "0" : "sizeof(REEDCC_OBJECT->" + member.name + ")";
    return "REEDCC_FIELD" + id + member.name + ", " + size + ");";
  }

  const Survey& survey_;
  std::string text_;
  std::vector<Question> lines_;
};

std::vector<long long> locateBits(const Member& member, const std::vector<long long>& words) {
  long long first = -1;
  long long width = 0;
  for (int index = 0; index < std::ssize(words); ++index) {
    const auto word = static_cast<uint32_t>(words[index]);
    if (word && first < 0) first = (firstWordFor(member) + index) * 32 + std::countr_zero(word);
    width += std::popcount(word);
  }
  return {first, width};
}

// PTX moves each number into a register first. An operand that is no known number was not folded.
void readNumbers(const std::string& output, const Survey& survey, Answers& answers) {
  std::map<std::string, long long> registers;
  const auto readFact = [&](std::string_view text) {
    std::vector<long long> numbers;
    for (const std::string& word : split(text, ' ')) {
      const auto known = registers.find(word);
      const auto number = known != registers.end()
                              ? known->second
                              : parseNumber(word.substr(word[0] == '$' || word[0] == '#'));
      if (!number) return;
      numbers.push_back(*number);
    }
    const Question question(numbers.at(0), numbers.at(1));
    numbers.erase(numbers.begin(), numbers.begin() + 2);
    if (question.second != none) {
      const Member& member = survey.types.at(question.first).members.at(question.second);
      if (member.kind == "bit-field") numbers = locateBits(member, numbers);
    }
    answers.numbers[question] = std::move(numbers);
  };
  constexpr std::string_view marker = "@fact ";
  for (const std::string& line : split(output, '\n')) {
    if (contains(line, ".func")) registers.clear();
    if (line.starts_with("\tmov.")) {
      std::string operation, name;
      long long value = 0;
      if (std::istringstream(line) >> operation >> name >> value) {
        registers[name.substr(0, name.size() - 1)] = value;
      }
    }
    for (size_t at = 0; (at = line.find(marker, at)) != std::string::npos;) {
      at += marker.size();
      readFact(std::string_view(line).substr(at, line.find('@', at) - at));
    }
  }
}

// A compiler can contradict itself, and then the number that shows a difference counts.
int64_t surprising(int64_t expected, int64_t one, int64_t other) {
  return one != expected ? one : other;
}

}  // namespace

Answers probe(const Prober& prober, const std::string& preamble, const Survey& expected) {
  const os::TemporaryFolder folder;
  const std::string source = folder.path() + "/probe" + prober.extension;
  const std::string output =
      folder.path() + (prober.side == Side::Host ? "/probe.o" : "/probe.ptx");
  Words command = prober.command;
  append(command, {source, "-o", output});
  Answers answers;
  while (true) {
    const Questionnaire questions(expected, answers);
    os::writeFile(source, preamble + "\n#line 1 \"reedcc-macros\"\n" + macros +
                              (prober.side == Side::Host ? "#ifndef" : "#ifdef") +
                              " __CUDA_ARCH__\n#line 1 \"" + std::string(questionsFile) + "\"\n" +
                              questions.text() + "#endif\n");
    const os::ProcessResult result = os::runCaptured(command);
    if (result.succeeded()) break;
    const std::string diagnostics = result.output + result.errors;
    if (os::interrupted() || !questions.noteRefusals(diagnostics, answers)) {
      throw Error{.cause = prober.name + " cannot compile the source:\n" + trim(diagnostics)};
    }
  }
  readNumbers(os::readFile(output).value_or(""), expected, answers);
  return answers;
}

Survey applyAnswers(Survey survey, const Answers& answers, const std::string& side) {
  survey.side = side;
  const Survey expected = survey;
  for (int index = 0; index < std::ssize(survey.types); ++index) {
    Type& type = survey.types[index];
    const auto answerTo = [&](int member,
                              const std::string& name) -> const std::vector<long long>* {
      const auto answer = answers.numbers.find({index, member});
      if (answer != answers.numbers.end()) return &answer->second;
      const auto refusal = answers.refusals.find({index, member});
      if (!type.unexamined.empty()) return nullptr;
      type.unexamined = side + " could not be asked about " + name + ": " +
                        (refusal != answers.refusals.end() ? refusal->second
                         : isAsked(type) ? "it did not reduce the question to a number"
                                         : "it has no name outside its function");
      return nullptr;
    };
    if (type.kind == "array") {
      const Type& element = survey.types[type.element];
      const int64_t before = expected.types[type.element].size;
      if (before) type.size = type.size / before * element.size;
      type.alignment = element.alignment;
      continue;
    }
    if (const auto* numbers = answerTo(none, type.name)) {
      type.size = surprising(type.size, numbers->at(0), numbers->at(2));
      type.alignment = numbers->at(1);
    }
    for (int position = 0; position < std::ssize(type.members); ++position) {
      Member& member = type.members[position];
      if (member.kind == "vtable pointer") continue;
      const auto* numbers = answerTo(position, type.name + "::" + member.name);
      if (!numbers) continue;
      if (member.kind == "bit-field") {
        member.bitOffset = numbers->at(0);
        member.bitSize = numbers->at(1);
      } else if (member.isBase()) {
        member.bitOffset = numbers->at(0) * 8;
        if (member.bitSize) member.bitSize = survey.types[member.type].size * 8;
      } else {
        member.bitOffset = surprising(member.bitOffset, numbers->at(0) * 8, numbers->at(1) * 8);
        member.bitSize = numbers->at(2) * 8;
      }
    }
  }
  return survey;
}

Words hostProbeFlags() {
  return {"-O1", "-w", "-fno-access-control", "-fno-strict-aliasing", "-fno-lto"};
}

Words nvccProbeFlags(Side side) {
  if (side == Side::Device) return {"-ptx", "-w"};
  return {"-c", "-w", "-Xcompiler", join(hostProbeFlags(), ",")};
}

}  // namespace reedcc::abi
