#include "layout/Compare.h"

#include <algorithm>
#include <set>

namespace reedcc::abi {
namespace {

// Types that share no name stand in for one another, as a block of bytes does for a handle.
bool areRelated(const Type& left, const Type& right) {
  if (!left.isRecord() || !right.isRecord()) return false;
  if (left.name == right.name) return true;
  std::set<std::string_view> names;
  for (const Member& member : left.members) names.insert(member.name);
  return std::ranges::any_of(right.members,
                             [&](const Member& member) { return names.contains(member.name); });
}

bool readBitsDifferently(const Type& left, const Type& right) {
  const auto isWhole = [](const Type& type) {
    return type.kind == "integer" || type.kind == "enum" || type.kind == "pointer";
  };
  return (left.kind == "floating" && isWhole(right)) || (right.kind == "floating" && isWhole(left));
}

const Type& withoutArrays(const Survey& survey, int index) {
  const Type& type = survey.types[index];
  return type.kind == "array" ? withoutArrays(survey, type.element) : type;
}

int indexOf(const Survey& survey, const Type& type) {
  return static_cast<int>(&type - survey.types.data());
}

// A member that takes no room of its own, such as one more view in a union, moves no data.
bool addsNoData(const MemberPair& lone, const std::vector<MemberPair>& pairs) {
  const Member& member = lone.either();
  return member.bitSize == 0 || std::ranges::any_of(pairs, [&](const MemberPair& pair) {
           if (!pair.left || !pair.right) return false;
           const Member& other = lone.left ? *pair.left : *pair.right;
           return other.bitOffset <= member.bitOffset && !other.isBase() &&
                  member.bitOffset + member.bitSize <= other.bitOffset + other.bitSize;
         });
}

void blameContents(Difference& outer, const Difference& inner) {
  outer.aspect = Aspect::Contents;
  outer.origin = &inner.innermost();
}

void inheritDoubt(Difference& outer, const std::string& reason) {
  if (outer.unexamined.empty()) outer.unexamined = reason;
}

std::string looseKey(const Subject& subject) {
  return subject.kind + "\n" + subject.name + "\n" + std::to_string(subject.position);
}

std::string exactKey(const Subject& subject) {
  return looseKey(subject) + "\n" + subject.signature;
}

using Index = std::map<std::string, std::vector<const Subject*>>;

}  // namespace

std::vector<MemberPair> pairMembers(const Type& left, const Type& right) {
  std::multimap<std::string_view, const Member*> unpaired;
  for (const Member& member : right.members) unpaired.emplace(member.name, &member);
  std::vector<MemberPair> pairs;
  for (const Member& member : left.members) {
    MemberPair& pair = pairs.emplace_back(MemberPair{.left = &member});
    const auto match = unpaired.lower_bound(member.name);
    if (match == unpaired.end() || match->first != member.name) continue;
    pair.right = match->second;
    unpaired.erase(match);
  }
  std::vector<const Member*> rest;
  for (const auto& entry : unpaired) rest.push_back(entry.second);
  std::ranges::sort(rest);
  for (const Member* member : rest) {
    // A member may be renamed, but a capture's name says whose value it holds.
    const auto renamed = std::ranges::find_if(pairs, [&](const MemberPair& pair) {
      return !pair.right && left.kind != "closure" && pair.left->bitOffset == member->bitOffset &&
             pair.left->bitSize == member->bitSize;
    });
    if (renamed != pairs.end()) {
      renamed->right = member;
      continue;
    }
    const auto next = std::ranges::find_if(
        pairs, [&](const MemberPair& pair) { return pair.right && pair.right > member; });
    pairs.insert(next, {.right = member});
  }
  return pairs;
}

Comparison::Comparison(const Survey& leftSide, const Survey& rightSide)
    : left(leftSide), right(rightSide) {
  std::set<std::string> leftKeys;
  for (const Subject& subject : left.subjects) leftKeys.insert(exactKey(subject));
  // A kernel whose signature reads differently on the two sides is paired by its name.
  Index exact, loose;
  for (const Subject& subject : right.subjects) {
    const std::string key = exactKey(subject);
    (leftKeys.contains(key) ? exact[key] : loose[looseKey(subject)]).push_back(&subject);
  }
  std::set<const Subject*> paired;
  for (const Subject& subject : left.subjects) {
    const auto same = exact.find(exactKey(subject));
    const auto& candidates = same != exact.end() ? same->second : loose[looseKey(subject)];
    Finding finding{Verdict::NothingToCompare, &subject, nullptr, right.side + " does not have it"};
    // Lambdas from one line of a template print alike, so any of the candidates may be the one.
    for (const Subject* candidate : candidates) {
      finding = judge(subject, *candidate);
      if (finding.verdict == Verdict::Agrees) break;
    }
    if (!candidates.empty() && !paired.contains(candidates.front())) {
      paired.insert(candidates.begin(), candidates.end());
    }
    findings.push_back(std::move(finding));
  }
  for (const Subject& subject : right.subjects) {
    if (paired.contains(&subject)) continue;
    findings.push_back(
        {Verdict::NothingToCompare, &subject, nullptr, left.side + " does not have it"});
  }
}

Finding Comparison::judge(const Subject& onLeft, const Subject& onRight) {
  if (onLeft.type == none || onRight.type == none) {
    return {Verdict::NothingToCompare, &onLeft, nullptr,
            onLeft.type == none ? onLeft.noLayout : onRight.noLayout};
  }
  const Difference& difference = compare(onLeft.type, onRight.type);
  if (difference.found()) return {Verdict::Differs, &onLeft, &difference};
  if (onLeft.kind != "type") {
    if (const Difference* pointee = findThroughPointers(onLeft.type, onRight.type)) {
      return {pointee->found() ? Verdict::PointeeDiffers : Verdict::Unexamined, &onLeft, pointee,
              pointee->unexamined};
    }
  }
  if (difference.unexamined.empty()) return {Verdict::Agrees, &onLeft};
  return {Verdict::Unexamined, &onLeft, nullptr, difference.unexamined};
}

const Difference& Comparison::compare(int leftIndex, int rightIndex) {
  const std::pair key(leftIndex, rightIndex);
  if (const auto known = differences_.find(key); known != differences_.end()) return known->second;
  Difference difference = compareTypes(left.types[leftIndex], right.types[rightIndex]);
  return differences_[key] = std::move(difference);
}

Difference Comparison::compareTypes(const Type& onLeft, const Type& onRight) {
  Difference difference{
      .left = &onLeft, .right = &onRight, .unexamined = onLeft.unexamined + onRight.unexamined};
  if (areRelated(onLeft, onRight)) {
    compareMembers(difference);
  } else if (onLeft.kind == onRight.kind && (onLeft.kind == "array" || onLeft.kind == "alias")) {
    const Type& leftElement = withoutArrays(left, onLeft.element);
    const Type& rightElement = withoutArrays(right, onRight.element);
    inheritDoubt(difference, leftElement.unexamined + rightElement.unexamined);
    if (areRelated(leftElement, rightElement)) {
      const Difference& inner = compare(indexOf(left, leftElement), indexOf(right, rightElement));
      if (inner.found()) blameContents(difference, inner);
      inheritDoubt(difference, inner.unexamined);
    } else if (readBitsDifferently(leftElement, rightElement)) {
      difference.aspect = Aspect::Representation;
    }
  } else if (readBitsDifferently(onLeft, onRight)) {
    difference.aspect = Aspect::Representation;
  }
  if (difference.found() || (difference.shorterOnRight && onRight.size <= onLeft.size)) {
    return difference;
  }
  if (onLeft.size != onRight.size) {
    difference.aspect = Aspect::Size;
  } else if (onLeft.alignment != onRight.alignment) {
    difference.aspect = Aspect::Alignment;
  }
  return difference;
}

void Comparison::compareMembers(Difference& difference) {
  const std::vector<MemberPair> pairs = pairMembers(*difference.left, *difference.right);
  for (const MemberPair& pair : pairs) {
    if (pair.left && !pair.right && difference.left->kind == "closure") {
      difference.shorterOnRight = true;
    } else if (!pair.left || !pair.right) {
      if (difference.left->kind != "union" && !addsNoData(pair, pairs)) {
        difference.aspect = Aspect::Presence;
      }
    } else {
      const Type& leftType = withoutArrays(left, pair.left->type);
      const Type& rightType = withoutArrays(right, pair.right->type);
      inheritDoubt(difference, leftType.unexamined + rightType.unexamined);
      bool shorter = false;
      if (areRelated(leftType, rightType)) {
        const Difference& inner = compare(indexOf(left, leftType), indexOf(right, rightType));
        if (inner.found()) blameContents(difference, inner);
        inheritDoubt(difference, inner.unexamined);
        shorter = inner.shorterOnRight && left.types[pair.left->type].kind != "array";
        difference.shorterOnRight |= shorter;
      }
      if (difference.found()) {
        // The contents explain whatever else differs.
      } else if (pair.left->bitSize != pair.right->bitSize && !shorter) {
        difference.aspect = Aspect::MemberSize;
      } else if (pair.left->bitOffset != pair.right->bitOffset) {
        difference.aspect = Aspect::Offset;
      } else if (readBitsDifferently(leftType, rightType)) {
        difference.aspect = Aspect::Representation;
      }
    }
    if (difference.found()) {
      difference.member = pair;
      return;
    }
  }
}

// The first pointee that differs; failing that, one that was not examined; or null.
const Difference* Comparison::findThroughPointers(int leftIndex, int rightIndex) {
  const auto [entry, isNew] = throughPointers_.try_emplace({leftIndex, rightIndex});
  if (!isNew) return entry->second;
  const Type& onLeft = withoutArrays(left, leftIndex);
  const Type& onRight = withoutArrays(right, rightIndex);
  if (onLeft.kind == "pointer" && onRight.kind == "pointer") {
    if (onLeft.element == none || onRight.element == none) return nullptr;
    const Difference& pointee = compare(onLeft.element, onRight.element);
    if (pointee.found() || !pointee.unexamined.empty()) entry->second = &pointee;
  } else if (areRelated(onLeft, onRight)) {
    for (const MemberPair& pair : pairMembers(onLeft, onRight)) {
      if (!pair.left || !pair.right) continue;
      const Difference* pointee = findThroughPointers(pair.left->type, pair.right->type);
      if (pointee) entry->second = pointee;
      if (pointee && pointee->found()) break;
    }
  }
  return entry->second;
}

}  // namespace reedcc::abi
