#include "layout/Report.h"

#include <algorithm>
#include <array>

#include "layout/Explain.h"

namespace reedcc::abi {
namespace {

using Row = std::array<std::string, 3>;

std::string declarationOf(const Member& member) {
  if (member.isBase()) return member.kind + " " + member.name;
  return member.declaredType.empty() ? member.name : member.declaredType + " " + member.name;
}

std::string positionOf(const Member* member) {
  if (!member) return "absent";
  if (member->bitOffset < 0) return "elsewhere";
  const std::string offset = "offset " + std::to_string(member->bitOffset / 8);
  if (member->kind != "bit-field") return offset + ", size " + std::to_string(member->bitSize / 8);
  return offset + " bit " + std::to_string(member->bitOffset % 8) + ", width " +
         std::to_string(member->bitSize);
}

std::string extentOf(const Type& type) {
  return "size " + std::to_string(type.size) + ", alignment " + std::to_string(type.alignment);
}

std::string inColumns(const std::vector<Row>& rows) {
  // One long template name must not push every row off the screen.
  constexpr size_t widest = 48;
  std::array<size_t, 2> widths{};
  for (const Row& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], std::min(row[column].size(), widest));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    text += "  ";
    for (size_t column = 0; column < widths.size(); ++column) {
      const size_t used = std::min(row[column].size(), widths[column]);
      text += row[column] + std::string(widths[column] - used + 3, ' ');
    }
    text += row[2] + "\n";
  }
  return text;
}

}  // namespace

std::string DifferencePrinter::printLayouts(const Difference& difference) {
  if (!shown_.insert(&difference).second) {
    return "  the layouts of " + difference.left->name + " are shown above\n";
  }
  std::vector<Row> rows{
      {"  " + difference.left->name, comparison_.left.side, comparison_.right.side}};
  const MemberPair& first = difference.member;
  for (const MemberPair& pair : pairMembers(*difference.left, *difference.right)) {
    const bool isFirst = pair.left == first.left && pair.right == first.right;
    rows.push_back({(isFirst ? "> " : "  ") + declarationOf(pair.either()), positionOf(pair.left),
                    positionOf(pair.right)});
  }
  rows.push_back({first.left || first.right ? "  (whole)" : "> (whole)", extentOf(*difference.left),
                  extentOf(*difference.right)});
  return inColumns(rows);
}

std::string DifferencePrinter::print(const Finding& finding, const std::string& severity) {
  const Subject& subject = *finding.subject;
  const Difference& difference = *finding.difference;
  const std::string what =
      finding.verdict == Verdict::PointeeDiffers
          ? subject.title() + " points to " + difference.left->name + ", whose layout"
          : "the layout of " + subject.title();
  std::string text = subject.place.text() + ": " + severity + ": " + what + " differs between " +
                     comparison_.left.side + " and " + comparison_.right.side + "\n" +
                     printLayouts(difference);
  if (difference.origin) text += printLayouts(*difference.origin);
  if (const Difference& origin = difference.innermost(); origin.place().line) {
    const Member* member = origin.firstMember();
    text += "  first difference: " + (member ? member->name : origin.left->name + " as a whole") +
            " at " + origin.place().text() + "\n";
  }
  const Explanation explanation = explain(comparison_, difference);
  return text + "  cause: " + explanation.cause + "\n  fix: " + explanation.fix + "\n";
}

}  // namespace reedcc::abi
