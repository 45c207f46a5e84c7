#include "options/ArgumentReader.h"

#include <algorithm>

#include "options/MsvcFlags.h"
#include "options/Splitting.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// -Ipath and the like. -m and -t take digits only, which keeps -march and -time out.
const Option* findJoinedOption(const std::string& word) {
  if (word.size() < 3) return nullptr;
  if (word.starts_with("-isystem/") || word.starts_with("-isystem.")) return findOption("-isystem");
  const bool numbered = parseNumber(word.substr(2)).has_value();
  const bool joins = startsWithAny(word, {"-I", "-L", "-l", "-D", "-U", "-O", "-xc"}) ||
                     (numbered && startsWithAny(word, {"-t", "-m"})) ||
                     (word.starts_with("-o") &&
                      editDistance(word.substr(0, word.find('=')), nearestOption(word)) > 1 &&
                      !startsWithAny(word, {"-openmp", "-opt", "-output"}));
  return joins ? findOption(word.substr(0, 2)) : nullptr;
}

void checkValue(const Option& option, const std::string& spelling, const std::string& value) {
  if (option.takes == Takes::Number && (value.size() > 9 || parseNumber(value).value_or(-1) < 0))
    throw Error{.cause = spelling + " takes a number, not '" + value + "'",
                .fix = "write it like " + spelling + "=4"};
  const Words allowed = split(option.values, '|');
  if (option.takes != Takes::Nothing && !option.values.starts_with('<') &&
      !contains(allowed, value))
    throw Error{.cause = spelling + " does not take '" + value + "'",
                .fix = "choose one of " + join(allowed, ", ")};
}

Words valuesIn(const Option& option, const std::string& spelling, const std::string& text) {
  if (option.takes != Takes::List && option.takes != Takes::Flags) return {text};
  Words values;
  for (const std::string& piece : splitList(text)) {
    if (option.takes == Takes::Flags)
      append(values, splitWords(piece, "the value of " + spelling));
    else if (option.shortName == "-D")
      values.push_back(piece);
    else if (option.shortName == "-code")
      append(values, split(replaceAll(piece, "\"", ""), ','));
    else
      values.push_back(replaceAll(piece, "\"", ""));
  }
  return values;
}

}  // namespace

ArgumentReader::ArgumentReader(const Words& arguments) : arguments_(arguments) {
  // Read first, because -ftz and its kin win wherever they stand.
  if (contains(arguments, "--use_fast_math") || contains(arguments, "-use_fast_math"))
    request.floatingPoint = {.flushToZero = true,
                             .preciseDivision = false,
                             .preciseSquareRoot = false,
                             .fastIntrinsics = true};
}

const std::string& ArgumentReader::takeValueOf(const std::string& flag) {
  if (atEnd()) throw Error{.cause = flag + " needs a value", .fix = "put one after it"};
  return take();
}

bool ArgumentReader::applyTableOption(const std::string& word) {
  const std::string spelling = word.substr(0, word.find('='));
  if (const Option* option = findOption(spelling)) {
    if (spelling == word)
      apply(*option, word, option->takes == Takes::Nothing ? "" : takeValueOf(word));
    else if (option->takes == Takes::Nothing)
      throw Error{.cause = spelling + " takes no value", .fix = "write just " + spelling};
    else
      apply(*option, spelling, word.substr(spelling.size() + 1));
    return true;
  }
  const Option* option = findJoinedOption(word);
  if (option) apply(*option, std::string(option->shortName), word.substr(option->shortName.size()));
  return option != nullptr;
}

void ArgumentReader::apply(const Option& option, const std::string& spelling,
                           const std::string& text) {
  if (option.support == Support::Refused)
    throw Error{.cause = spelling + " is not supported", .fix = std::string(option.help)};
  const Phase before = request.phase;
  for (const std::string& value : valuesIn(option, spelling, text)) {
    checkValue(option, spelling, value);
    if (option.apply) option.apply(request, value);
  }
  // Of several phases the one that stops first wins, as with nvcc.
  request.phase = std::max(before, request.phase);
}

Request ArgumentReader::finish() {
  if (request.deviceLinkOnly && request.phase == Phase::Link) request.phase = Phase::Object;
  if (request.deviceLinkOnly || request.partialLink || request.deviceLto)
    request.relocatable = true;
  // sccache splits the -isystem=folder of CMake 3.25 before the sign.
  for (std::string& folder : request.systemIncludeFolders)
    if (folder.starts_with('=')) folder.replace(0, 1, request.sysroot);
  translateMsvcFlags(request);
  return std::move(request);
}

std::optional<InputKind> kindOfFile(const std::string& path) {
  const std::string exact = fs::path(path).extension().string();
  const std::string ending = lowercase(exact);
  if (ending == ".cu") return InputKind::Cuda;
  if (exact == ".c") return InputKind::C;
  if (contains(Words{".cpp", ".cc", ".cxx", ".c++", ".c"}, ending)) return InputKind::Cxx;
  if (ending == ".ptx") return InputKind::Ptx;
  if (ending == ".cubin") return InputKind::Cubin;
  if (ending == ".fatbin") return InputKind::Fatbin;
  if (contains(Words{".o", ".obj", ".a", ".lib", ".so", ".dll", ".res", ".def"}, ending) ||
      contains(fs::path(path).filename().string(), ".so."))
    return InputKind::Binary;
  return std::nullopt;
}

bool isHeaderName(const std::string& path) {
  static const Words extensions = split(".h .cuh .hpp .hh .hxx .h++ .inl .inc .ipp .tpp .tcc", ' ');
  return contains(extensions, lowercase(fs::path(path).extension().string()));
}

bool takesSeparateValue(std::string_view hostFlag) {
  static const Words flags = split(
      "-D -U -I -L -B -F -T -u -z -e -x -include -imacros -isystem -iquote -idirafter -isysroot "
      "-iprefix -iwithprefix -ivfsoverlay -include-pch -MF -MT -MQ -MJ -Xlinker -Xassembler "
      "-Xpreprocessor -Xclang -mllvm --param --sysroot -rpath -resource-dir --config",
      ' ');
  return contains(flags, hostFlag);
}

std::string nearestOption(const std::string& word) {
  constexpr size_t longestCompared = 64;
  const std::string name = word.substr(0, std::min(word.find('='), longestCompared));
  std::string_view nearest;
  size_t least = SIZE_MAX;
  for (const Option& option : optionTable()) {
    for (const std::string_view spelling : {option.name, option.shortName}) {
      const size_t distance = spelling.empty() ? SIZE_MAX : editDistance(name, spelling);
      if (distance >= least) continue;
      least = distance;
      nearest = spelling;
    }
  }
  return std::string(nearest);
}

}  // namespace reedcc
