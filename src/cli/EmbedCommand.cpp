#include <algorithm>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

const std::string banner = "/* Made by `reedcc embed`. Edits will be lost. */\n";

bool isIdentifier(const std::string& name) {
  const auto allowed = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  return !name.empty() && std::ranges::all_of(name, allowed) && !parseNumber(name.substr(0, 1));
}

std::string declarations(const std::string& name) {
  return "#include <stddef.h>\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
         "extern const char " +
         name + "[];\nextern const size_t " + name + "_size;\n#ifdef __cplusplus\n}\n#endif\n";
}

// A string compiles many times faster than a list of numbers.
std::string asStringLiteral(std::string_view bytes) {
  constexpr size_t bytesInLine = 64;
  std::string text = "\"";
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    if (at > 0 && at % bytesInLine == 0) text += "\"\n\"";
    if (byte >= ' ' && byte <= '~' && !contains("\"\\?", bytes.substr(at, 1)))
      text += bytes[at];
    else
      text += {'\\', char('0' + byte / 64), char('0' + byte / 8 % 8), char('0' + byte % 8)};
  }
  return text + '"';
}

// The driver reads a fatbin or a cubin in place, so the array is aligned.
std::string definitions(const std::string& name, std::string_view bytes) {
  return "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
         "__attribute__((aligned(16))) const char " +
         name + "[] =\n" + asStringLiteral(bytes) + ";\nconst size_t " + name + "_size = sizeof " +
         name + " - 1;\n";
}

void protectUsersFile(const std::string& path) {
  const std::string start = os::isFile(path) ? os::readFile(path, banner.size()).value_or("") : "";
  if (!start.empty() && start != banner)
    throw Error{.cause = path + " exists, and `reedcc embed` did not make it",
                .fix = "choose another name, or delete that file"};
}

}  // namespace

int embedCommand(const Words& arguments) {
  std::string input, name, output, header;
  SubcommandParser parser("embed", "Turn PTX, a fatbin or a cubin into a C or C++ source.");
  parser.required("file", input, "The file to embed");
  parser.required("--name", name, "The array's name; NAME_size is its length, less the final NUL");
  parser.required("-o,--output", output, "The source to write");
  parser.optional("--header", header, "Also write a header that declares both");
  if (!parser.parse(arguments)) return 0;

  if (!isIdentifier(name))
    throw Error{.cause = "'" + name + "' cannot name a C array",
                .fix = "use letters, digits and _, and do not start with a digit"};
  const auto bytes = os::isFolder(input) ? std::nullopt : os::readFile(input);
  if (!bytes) throw Error{.cause = "cannot read " + input, .fix = "check its name and folder"};
  protectUsersFile(output);
  protectUsersFile(header);
  if (!header.empty()) os::writeFile(header, banner + "#pragma once\n" + declarations(name));
  os::writeFile(output, banner + declarations(name) + definitions(name, *bytes));
  return 0;
}

}  // namespace reedcc
