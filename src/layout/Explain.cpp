#include "layout/Explain.h"

#include <algorithm>

namespace reedcc::abi {
namespace {

constexpr const char* sameDeclaration =
    "declare it in one way for both, outside any #if on __CUDA_ARCH__ or on the compiler";

class Explainer {
 public:
  Explainer(const Comparison& comparison, const Difference& difference)
      : sides_(comparison),
        difference_(difference),
        left_(*difference.left),
        right_(*difference.right),
        member_(difference.member) {}

  Explanation explain() const {
    switch (difference_.aspect) {
      case Aspect::Presence:
        return explainPresence();
      case Aspect::Offset:
        return explainOffset();
      case Aspect::MemberSize:
        return explainMemberSize();
      case Aspect::Representation:
        return {(member_.left ? member_.left->name : left_.name) + " is " +
                    onEach(leftValue().name, rightValue().name),
                sameDeclaration};
      default:
        return explainWhole();
    }
  }

 private:
  std::string onEach(const std::string& left, const std::string& right) const {
    return left + " for " + sides_.left.side + " and " + right + " for " + sides_.right.side;
  }

  std::string onEach(int64_t left, int64_t right, const std::string& unit) const {
    return onEach(std::to_string(left) + " " + unit + (left == 1 ? "" : "s"),
                  std::to_string(right));
  }

  static const Type& innermost(const Survey& survey, const Type& type) {
    const bool wraps = type.kind == "array" || type.kind == "alias";
    return wraps ? innermost(survey, survey.types[type.element]) : type;
  }

  const Type& leftValue() const {
    return innermost(sides_.left, member_.left ? sides_.left.types[member_.left->type] : left_);
  }

  const Type& rightValue() const {
    return innermost(sides_.right,
                     member_.right ? sides_.right.types[member_.right->type] : right_);
  }

  Explanation explainPresence() const {
    const std::string& side = (member_.left ? sides_.left : sides_.right).side;
    const std::string& name = member_.either().name;
    if (left_.kind == "closure") {
      return {"the lambda captures " + name + " only for " + side,
              "name " + name + " in the capture list, or use it outside the #if"};
    }
    if (member_.either().kind == "vtable pointer") {
      return {left_.name + " has a vtable pointer of its own only for " + side,
              "keep virtual functions out of data that the two share"};
    }
    return {name + " is a member of " + left_.name + " only for " + side,
            "give both the same members: move " + name +
                " out of any #if on __CUDA_ARCH__ or on the compiler, or into another type"};
  }

  // The type of a member, or the subject itself, is a scalar whose size differs.
  Explanation explainScalar(const std::string& what) const {
    const Type& left = leftValue();
    const Type& right = rightValue();
    if (left.name != right.name) {
      return {what + " is " + onEach(left.name, right.name), sameDeclaration};
    }
    const std::string cause = left.name + " has " + onEach(left.size, right.size, "byte");
    if (left.kind == "enum") return {cause, "give the enum an underlying type, as in `: int32_t`"};
    if (left.kind == "member pointer") return {cause, "store an offset or an index instead"};
    if (left.name == "wchar_t") return {cause, "use char16_t or char32_t"};
    return {cause, "use a type of fixed width, such as int32_t or int64_t"};
  }

  bool scalarDiffers() const {
    return leftValue().name != rightValue().name ||
           (!leftValue().isRecord() && leftValue().size != rightValue().size);
  }

  Explanation explainMemberSize() const {
    const Member& left = *member_.left;
    const Member& right = *member_.right;
    if (right.bitOffset < 0) return explainOffset();
    if (left.kind == "bit-field" || right.kind == "bit-field") {
      return {left.name + " has " + onEach(left.bitSize, right.bitSize, "bit"), sameDeclaration};
    }
    if (scalarDiffers()) return explainScalar(left.name);
    return {left.name + " has " + onEach(left.bitSize / 8, right.bitSize / 8, "byte") +
                ", so its type or its length depends on a macro",
            sameDeclaration};
  }

  Explanation explainPacking() const {
    const auto text = [](int packing) {
      return packing ? "packed to " + std::to_string(packing) : "not packed";
    };
    return {left_.name + " is " + onEach(text(left_.packing), text(right_.packing)),
            "use the same #pragma pack, packed attribute and -fpack-struct for both"};
  }

  // Features that C++ leaves to the ABI, among the members up to the one that differs.
  Explanation explainByFeatures() const {
    const Member* end =
        member_.left ? member_.left + 1 : left_.members.data() + left_.members.size();
    const auto has = [&](std::string_view kind) {
      return std::any_of(left_.members.data(), end,
                         [&](const Member& member) { return member.kind == kind; });
    };
    if (has("bit-field")) {
      return {"the two place bit-fields by different rules",
              "give neighbouring bit-fields one type and fill it, or use masks on an integer"};
    }
    if (has("overlapping field")) {
      return {"the two overlap [[no_unique_address]] members differently", "remove the attribute"};
    }
    if (has("virtual base") || has("vtable pointer")) {
      return {"the two lay out classes with virtual functions or bases differently",
              "keep those out of data that the two share"};
    }
    if (has("base")) {
      return {"the two differ on empty bases, or on reusing the padding at the end of a base",
              "make the base a member, or fill its padding with members of its own"};
    }
    if (left_.packing) {
      return {"the two differ on which members packing applies to",
              "put no class with constructors or alignas into a packed type"};
    }
    return {};
  }

  Explanation explainOffset() const {
    const std::string& name = member_.left->name;
    if (member_.left - left_.members.data() != member_.right - right_.members.data() &&
        left_.members.size() == right_.members.size()) {
      if (left_.kind == "closure") {
        return {"the lambda captures " + name + " in another order",
                "name the variables in the capture list"};
      }
      return {"the members of " + left_.name + " are declared in another order", sameDeclaration};
    }
    if (left_.kind == "closure") {
      return {"the lambda captures other variables before " + name,
              "name the variables in the capture list"};
    }
    if (left_.packing != right_.packing) return explainPacking();
    if (leftValue().alignment != rightValue().alignment) {
      return {leftValue().name + " is aligned to " +
                  onEach(leftValue().alignment, rightValue().alignment, "byte"),
              "put the larger alignment on " + name + " with alignas"};
    }
    if (Explanation known = explainByFeatures(); !known.cause.empty()) return known;
    return {"what precedes " + name + " differs: its alignment, packing or an unseen member",
            "use the same members, alignas and packing for both, outside any #if"};
  }

  Explanation explainWhole() const {
    if (!left_.isRecord() && scalarDiffers()) {
      return explainScalar(left_.kind == "alias" ? left_.name : "the type");
    }
    if (left_.name != right_.name) {
      return {"the type is " + onEach(left_.name, right_.name), sameDeclaration};
    }
    if (left_.packing != right_.packing) return explainPacking();
    if (left_.alignment != right_.alignment) {
      return {left_.name + " is aligned to " + onEach(left_.alignment, right_.alignment, "byte"),
              "give it one alignas for both, outside any #if, and the same packing"};
    }
    if (Explanation known = explainByFeatures(); !known.cause.empty()) return known;
    return {left_.name + " has " + onEach(left_.size, right_.size, "byte"), sameDeclaration};
  }

  const Comparison& sides_;
  const Difference& difference_;
  const Type& left_;
  const Type& right_;
  const MemberPair& member_;
};

}  // namespace

Explanation explain(const Comparison& comparison, const Difference& difference) {
  return Explainer(comparison, difference.innermost()).explain();
}

}  // namespace reedcc::abi
