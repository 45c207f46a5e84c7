// Finds where two sides lay a subject out differently.
#pragma once

#include <map>

#include "layout/Survey.h"

namespace reedcc::abi {

// One member as each side has it. Null where a side lacks it.
struct MemberPair {
  const Member* left = nullptr;
  const Member* right = nullptr;

  const Member& either() const { return left ? *left : *right; }
};

std::vector<MemberPair> pairMembers(const Type& left, const Type& right);

enum class Aspect { None, Presence, Offset, MemberSize, Representation, Contents, Size, Alignment };

struct Difference {
  Aspect aspect = Aspect::None;
  const Type* left = nullptr;
  const Type* right = nullptr;
  MemberPair member;                   // The first that differs, if one does.
  const Difference* origin = nullptr;  // For Aspect::Contents: the innermost difference.
  std::string unexamined;              // Why agreement is not certain.
  bool shorterOnRight = false;         // The left side has further captures, which nothing reads.

  bool found() const { return aspect != Aspect::None; }
  const Difference& innermost() const { return origin ? *origin : *this; }
  const Member* firstMember() const { return member.left ? member.left : member.right; }
  const Place& place() const {
    return firstMember() && firstMember()->place.line ? firstMember()->place : left->place;
  }
};

enum class Verdict {
  Agrees,
  Differs,
  PointeeDiffers,
  Unexamined,
  NothingToCompare  // One side has no layout for it.
};

struct Finding {
  Verdict verdict;
  const Subject* subject;
  const Difference* difference = nullptr;
  std::string reason;  // For the last two verdicts.

  bool isMismatch() const {
    return verdict == Verdict::Differs || verdict == Verdict::PointeeDiffers;
  }
};

// Findings point into this object and into the surveys.
class Comparison {
 public:
  // Where one side launches what the other runs, the launching side is the left one.
  Comparison(const Survey& left, const Survey& right);
  Comparison(const Comparison&) = delete;

  const Survey& left;
  const Survey& right;
  std::vector<Finding> findings;

 private:
  Finding judge(const Subject& onLeft, const Subject& onRight);
  const Difference& compare(int leftIndex, int rightIndex);
  Difference compareTypes(const Type& onLeft, const Type& onRight);
  void compareMembers(Difference& difference);
  const Difference* findThroughPointers(int leftIndex, int rightIndex);

  std::map<std::pair<int, int>, Difference> differences_;
  std::map<std::pair<int, int>, const Difference*> throughPointers_;
};

}  // namespace reedcc::abi
