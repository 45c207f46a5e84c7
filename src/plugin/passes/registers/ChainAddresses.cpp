// A tile's rows lie a run-time distance apart. LLVM computes each row's address by itself, and in
// a loop keeps all of them in registers. This derives each from the one before.
//
//   load x[0*n + i];  load x[1*n + i];  load x[2*n + i]  ->  load p;  load p += n;  load p += n
//
// Each address is written as a sum in 64 bits. An extension is spread only over `int` arithmetic
// that promises not to overflow, and the promise holds for both addresses: they are accessed in
// one block, the earlier one first. No new address is inbounds.
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/tuning/LinearForm.h"
#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kDeepestTerm = 6;
// In links. A shorter chain saves too little to make its accesses wait for each other.
constexpr size_t kShortestChain = 3;
constexpr size_t kMostCandidates = 16;

// A term of 32 bits counts as sign-extended.
bool isLinearInAddress(const Operator& step) {
  if (isa<CastInst>(step))
    return match(&step, m_SExtLike(m_Value())) && step.getOperand(0)->getType()->isIntegerTy(32);
  const auto* arithmetic = dyn_cast<OverflowingBinaryOperator>(&step);
  return arithmetic != nullptr && step.getOpcode() != Instruction::Sub &&
         (step.getType()->isIntegerTy(64) || arithmetic->hasNoSignedWrap());
}

struct LinearAddress : LinearForm {
  explicit LinearAddress(Value* address)
      : base(addOffsetsOf(address, kDeepestTerm, isLinearInAddress)) {}

  Value* base;
};

// A term and its scale.
using Stride = std::pair<Value*, uint64_t>;

// The terms in which two addresses of one base differ.
SmallVector<Stride> differenceOf(const LinearAddress& from, const LinearAddress& to) {
  auto difference = to.scales;
  for (const auto& [term, scale] : from.scales) difference[term] -= scale;
  difference.remove_if([](const Stride& term) { return term.second == 0; });
  return to_vector(difference);
}

// Accesses a constant distance apart.
struct Row {
  LinearAddress start;
  // With their offsets from the first.
  SmallVector<std::pair<Instruction*, uint64_t>, 2> accesses;
  // The row that lies `stride` before this one, and how many such links lead here.
  size_t previous = 0;
  Stride stride;
  size_t links = 0;
  bool isChained = false;
};

bool isChainable(Instruction& access) {
  if (!isa<LoadInst, StoreInst>(access)) return false;
  // Addresses in the other spaces have 32 bits in the end.
  return addressOf(access)->getType()->getPointerAddressSpace() == 0 &&
         is_contained({Space::Global, Space::Unknown}, spaceOf(addressOf(access)));
}

void addToRows(Instruction& access, std::vector<Row>& rows) {
  Row added{.start = LinearAddress(addressOf(access)), .accesses = {{&access, 0}}};
  for (size_t at = rows.size() - std::min(rows.size(), kMostCandidates); at < rows.size(); ++at) {
    Row& row = rows[at];
    if (row.start.base != added.start.base) continue;
    const SmallVector<Stride> difference = differenceOf(row.start, added.start);
    if (difference.empty())
      return row.accesses.push_back({&access, added.start.constant - row.start.constant});
    if (difference.size() != 1) continue;
    const size_t links = row.stride == difference.front() ? row.links + 1 : 1;
    if (links < added.links) continue;
    added.previous = at;
    added.stride = difference.front();
    added.links = links;
  }
  rows.push_back(std::move(added));
}

std::vector<Row> findRows(BasicBlock& block) {
  std::vector<Row> rows;
  for (Instruction& access : block)
    if (isChainable(access)) addToRows(access, rows);
  for (Row& row : reverse(rows)) {
    row.isChained |= row.links >= kShortestChain;
    if (row.isChained && row.links > 1) rows[row.previous].isChained = true;
  }
  return rows;
}

Value* advance(IRBuilder<>& builder, Value* address, uint64_t bytes) {
  return bytes == 0 ? address : builder.CreatePtrAdd(address, builder.getInt64(bytes));
}

}  // namespace

void chainAddresses(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<WeakTrackingVH> replaced;
  for (BasicBlock& block : function) {
    const std::vector<Row> rows = findRows(block);
    for (const Row& row : make_filter_range(rows, std::mem_fn(&Row::isChained))) {
      const Row& previous = rows[row.previous];
      IRBuilder<> builder(row.accesses.front().first);
      const auto [term, scale] = row.stride;
      Value* step = builder.CreateMul(builder.CreateSExt(term, builder.getInt64Ty()),
                                      builder.getInt64(scale));
      Value* start = builder.CreatePtrAdd(addressOf(*previous.accesses.front().first), step);
      for (const auto& [access, offset] : row.accesses) {
        changes.record(*access, "follows from the row before");
        replaced.emplace_back(addressOf(*access));
        setAddress(*access,
                   advance(builder, start, row.start.constant - previous.start.constant + offset));
      }
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace reedcc
