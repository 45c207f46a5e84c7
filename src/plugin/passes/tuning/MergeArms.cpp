// Where the threads of a warp take different arms, each arm waits for its loads in turn. Arms that
// compute the same from different elements can choose the index instead, and wait once.
//
//   A: f(p[i]); br J;  B: f(p[j]); br J  ->  A, B: br M;  M: f(p[phi(i, j)]); br J
//
// Each path still does what it did, in one more block. Nothing that moves has an effect, and no
// load passes a write. An expression moves whole, so the same products are fused. LLVM removes
// the arms' own copies, which are left unused.
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr unsigned kDeepestExpression = 8;
// Longer stretches are not searched for writes.
constexpr unsigned kFarthestFromEnd = 64;

// One value for each arm.
using Row = SmallVector<Value*, 8>;

Row operandsAt(ArrayRef<Value*> row, unsigned index) {
  return map_to_vector<8>(row, [&](Value* one) { return cast<User>(one)->getOperand(index); });
}

bool canMoveToEnd(const Instruction& instruction) {
  if (!instruction.hasOneUse()) return false;
  if (const auto* call = dyn_cast<CallInst>(&instruction))
    return call->doesNotAccessMemory() && !call->isConvergent() && !call->isInlineAsm() &&
           (call->willReturn() ||
            (call->getCalledFunction() != nullptr && isFromLibdevice(*call->getCalledFunction())));
  const auto* load = dyn_cast<LoadInst>(&instruction);
  if (load == nullptr)
    return isa<BinaryOperator, UnaryOperator, CastInst, GetElementPtrInst>(instruction);
  // A variable index would keep a local array out of registers.
  if (!isSimpleGlobalLoad(*load)) return false;
  unsigned distance = 0;
  for (const Instruction* later = load; later != nullptr; later = later->getNextNode())
    if (later->mayWriteToMemory() || ++distance > kFarthestFromEnd) return false;
  return true;
}

// Flags and metadata say how exact floating-point arithmetic is.
bool isSameOperation(const Instruction& one, const Instruction& other) {
  if (!one.isSameOperationAs(&other)) return false;
  if (isa<LoadInst>(one)) return true;
  SmallVector<std::pair<unsigned, MDNode*>> ones, others;
  one.getAllMetadataOtherThanDebugLoc(ones);
  other.getAllMetadataOtherThanDebugLoc(others);
  return ones == others && (!isa<FPMathOperator>(one) || one.hasSameSubclassOptionalData(&other));
}

bool isIndex(const Instruction& user, unsigned operand) {
  return isa<GetElementPtrInst>(user) && operand != 0 &&
         canReplaceOperandWithVariable(&user, operand);
}

class Arms {
 public:
  explicit Arms(ArrayRef<BasicBlock*> blocks) : blocks_(blocks) {}

  bool computeAlike(ArrayRef<Value*> row, unsigned depth = 0) {
    if (all_equal(row)) return true;
    if (depth == kDeepestExpression || !haveOneOperation(row)) return false;
    const auto& first = *cast<Instruction>(row.front());
    loads |= isa<LoadInst>(first);
    return all_of(seq(first.getNumOperands()), [&](unsigned index) {
      return isIndex(first, index) || computeAlike(operandsAt(row, index), depth + 1);
    });
  }

  Value* merge(ArrayRef<Value*> row, BasicBlock& merged) const {
    if (all_equal(row)) return row.front();
    Instruction* copy = cast<Instruction>(row.front())->clone();
    if (isa<LoadInst>(copy)) copy->dropUnknownNonDebugMetadata();
    for (Value* other : drop_begin(row)) {
      copy->andIRFlags(other);
      copy->applyMergedLocation(copy->getDebugLoc(), cast<Instruction>(other)->getDebugLoc());
    }
    for (Use& operand : copy->operands()) {
      const Row operands = operandsAt(row, operand.getOperandNo());
      operand = isIndex(*copy, operand.getOperandNo()) ? choose(operands, merged)
                                                       : merge(operands, merged);
    }
    copy->insertBefore(merged.getTerminator()->getIterator());
    return copy;
  }

  bool loads = false;

 private:
  bool haveOneOperation(ArrayRef<Value*> row) const {
    return all_of(zip(row, blocks_), [&](const auto& pair) {
      const auto* one = dyn_cast<Instruction>(std::get<0>(pair));
      return one != nullptr && one->getParent() == std::get<1>(pair) && canMoveToEnd(*one) &&
             isSameOperation(*one, *cast<Instruction>(row.front()));
    });
  }

  Value* choose(ArrayRef<Value*> row, BasicBlock& merged) const {
    if (all_equal(row)) return row.front();
    PHINode* phi = PHINode::Create(row.front()->getType(), row.size(), "", merged.begin());
    for (auto [value, block] : zip(row, blocks_)) phi->addIncoming(value, block);
    return phi;
  }

  ArrayRef<BasicBlock*> blocks_;
};

// The arms that end in a load's expression like the first that does.
SmallVector<BasicBlock*> alikeArms(PHINode& phi) {
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : phi.blocks()) {
    const auto* value = dyn_cast<Instruction>(phi.getIncomingValueForBlock(block));
    if (value == nullptr || value->getParent() != block || block->getSingleSuccessor() == nullptr ||
        !isa<BranchInst>(block->getTerminator()))
      continue;
    if (!blocks.empty()) {
      BasicBlock* const pair[] = {blocks.front(), block};
      Arms arms(pair);
      if (!arms.computeAlike(
              {phi.getIncomingValueForBlock(pair[0]), phi.getIncomingValueForBlock(block)}) ||
          !arms.loads)
        continue;
    }
    blocks.push_back(block);
  }
  return blocks;
}

bool mergeInto(PHINode& phi) {
  const SmallVector<BasicBlock*> blocks = alikeArms(phi);
  const Row row =
      map_to_vector<8>(blocks, [&](BasicBlock* one) { return phi.getIncomingValueForBlock(one); });
  Arms arms(blocks);
  if (blocks.size() < 2 || !arms.computeAlike(row)) return false;
  BasicBlock* merged = SplitBlockPredecessors(phi.getParent(), blocks, "");
  auto* chosen = cast<PHINode>(phi.getIncomingValueForBlock(merged));
  chosen->replaceAllUsesWith(arms.merge(row, *merged));
  chosen->eraseFromParent();
  return true;
}

}  // namespace

void mergeArms(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (!isKernel(function)) return;
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  std::vector<PHINode*> phis;
  for (BasicBlock& block : function)
    if (!loops.isLoopHeader(&block)) append_range(phis, make_pointer_range(block.phis()));
  for (PHINode* phi : phis)
    if (mergeInto(*phi)) changes.record(*phi, "its arms share their loads");
}

}  // namespace reedcc
