#include <catch2/catch.hpp>
#include <random>

#include "cache/Macros.h"
#include "cache/Prefix.h"
#include "run/Diagnostics.h"

using namespace reedcc;

namespace {

std::string textOf(const std::string& source) {
  const auto directives = leadingDirectives(source);
  return prefixText(directives, 0, directives.size());
}

}  // namespace

TEST_CASE("Comments, line ends and a byte order mark do not change a prefix") {
  CHECK(textOf("\xEF\xBB\xBF/* a\r\n b */\r\n#include <a>\r\n\r\n// c\r\n#include <b>\r\nint x;") ==
        textOf("#include <a>\n#include <b>\n"));
}

TEST_CASE("A prefix ends before whatever might be misread") {
  const std::string next = GENERATE("int x;\n", "#pragma pack(1)\n", "#define A /* open\n",
                                    "// joined \\\n", "/* a */ int x;\n", "#endif\n", "/* open");
  CHECK(leadingDirectives("#include <a>\n" + next + "#include <b>\n").size() == 1);
}

TEST_CASE("Directives keep their lines and offsets in any mix") {
  const Words pieces{"#include <a>\n", "#define A \\\n 1\n", "\n",    "// c\n", "/* c\n */\n",
                     "#if A\n",        "#endif\n",           "code\n"};
  std::mt19937 random(3);
  size_t checked = 0;
  for (int round = 0; round < 500; ++round) {
    std::string source;
    for (size_t count = random() % 12; count > 0; --count)
      source += pieces[random() % pieces.size()];
    for (const Directive& directive : leadingDirectives(source)) {
      const std::string before = source.substr(0, directive.end - directive.text.size());
      REQUIRE(source.substr(before.size(), directive.text.size()) == directive.text);
      REQUIRE(size_t(std::ranges::count(before, '\n')) + 1 == directive.line);
      REQUIRE_FALSE(contains(before, "code"));
      ++checked;
    }
  }
  CHECK(checked > 200);
}

TEST_CASE("Only a macro that one plain flag defines may be left out of a key") {
  Words flags = split("clang -DA=1 -DB -DC -UC -DF(x)=x -D__R -Xclang -DG -DH -Wp,-UH -O3", ' ');
  CHECK(takeMacroFlags(flags) == MacroFlags{{"A", "-DA=1"}, {"B", "-DB"}});
  CHECK(join(flags, " ") == "clang -DC -UC -DF(x)=x -D__R -Xclang -DG -DH -Wp,-UH -O3");
}

TEST_CASE("A message that an earlier pass gave is dropped, with its notes") {
  const std::string both = "In file included from a.cu:1:\na.h:1:2: error: x\na.h:0:1: note: y\n";
  const std::string hostOnly = "a.cu:5:1: warning: z\n    5 | puts(\"error: \");\n";
  DiagnosticFilter filter;
  CHECK(filter.withoutRepeats(both + "1 error generated when compiling for sm_90.\n") == both);
  CHECK(filter.withoutRepeats(both + hostOnly) == hostOnly);
}
