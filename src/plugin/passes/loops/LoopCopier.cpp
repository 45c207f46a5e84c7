#include "passes/loops/LoopCopier.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reedcc {
namespace {

// Moves `value`, and all that it needs from `region`, in front of `place`.
void hoist(Value* value, const SmallPtrSetImpl<BasicBlock*>& region, Instruction& place) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !region.contains(instruction->getParent())) return;
  for (Value* operand : instruction->operands()) hoist(operand, region, place);
  instruction->moveBefore(place.getIterator());
  if (!isa<LoadInst>(instruction)) instruction->dropUBImplyingAttrsAndMetadata();
}

void hoistLoad(Instruction& load, const SmallPtrSetImpl<BasicBlock*>& region, Instruction& place) {
  // Its alias scopes may be declared further down.
  load.setMetadata(LLVMContext::MD_alias_scope, nullptr);
  load.setMetadata(LLVMContext::MD_noalias, nullptr);
  hoist(&load, region, place);
}

bool canSpeculate(Value* value, const SmallPtrSetImpl<BasicBlock*>& region) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !region.contains(instruction->getParent())) return true;
  return !instruction->mayReadFromMemory() && isSafeToSpeculativelyExecute(instruction) &&
         all_of(instruction->operands(), [&](Value* one) { return canSpeculate(one, region); });
}

// Leaves zero where the condition fails: ptxas would keep an unset register alive from the start.
void runOnlyIf(Value* condition, Instruction& load) {
  BasicBlock* before = load.getParent();
  Instruction* guarded = SplitBlockAndInsertIfThen(condition, load.getIterator(), false);
  PHINode* result = PHINode::Create(load.getType(), 2, "", load.getIterator());
  load.replaceAllUsesWith(result);
  load.moveBefore(guarded->getIterator());
  result->addIncoming(&load, load.getParent());
  result->addIncoming(Constant::getNullValue(load.getType()), before);
}

}  // namespace

LoopCopier::LoopCopier(Loop& loop)
    : loop_(loop),
      preheader_(loop.getLoopPreheader()),
      latch_(loop.getLoopLatch()),
      exit_(loop.getExitBlock()),
      builder_(preheader_) {
  for (PHINode& phi : loop.getHeader()->phis()) {
    variables_.push_back(&phi);
    values_.push_back(phi.removeIncomingValue(preheader_, /*DeletePHIIfEmpty=*/false));
  }
  for (PHINode& phi : exit_->phis()) {
    variables_.push_back(&phi);
    values_.push_back(PoisonValue::get(phi.getType()));
  }
  builder_.SetCurrentDebugLocation(latch_->getTerminator()->getDebugLoc());
  preheader_->getTerminator()->eraseFromParent();
}

BasicBlock* LoopCopier::newBlock() const {
  return BasicBlock::Create(exit_->getContext(), "", exit_->getParent(), loop_.getHeader());
}

Value* LoopCopier::current(Value* value) const {
  const auto* variable = find(variables_, value);
  return variable != variables_.end() ? values_[variable - variables_.begin()] : value;
}

void LoopCopier::copyIteration(const EarlyLoads& early, SmallVectorImpl<Instruction*>& loads) {
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : loop_.blocks()) {
    blocks.push_back(CloneBasicBlock(block, copies, "", exit_->getParent()));
    blocks.back()->moveBefore(loop_.getHeader());
    copies[block] = blocks.back();
  }
  for (PHINode& phi : loop_.getHeader()->phis()) {
    cast<Instruction>(copies[&phi])->eraseFromParent();
    copies[&phi] = current(&phi);
  }
  remapInstructionsInBlocks(blocks, copies);
  // A __restrict__ promise that is made inside the loop holds for one iteration.
  SmallVector<MDNode*> scopes;
  identifyNoAliasScopesToClone(loop_.getBlocks(), scopes);
  cloneAndAdaptNoAliasScopes(scopes, blocks, exit_->getContext(), "copy");

  for (Instruction* load : early.loads) loads.push_back(cast<Instruction>(copies[load]));
  for (auto [variable, value] : zip(variables_, values_)) {
    Value* next = variable->getIncomingValueForBlock(latch_);
    value = copies.count(next) != 0 ? static_cast<Value*>(copies[next]) : next;
  }
  builder_.CreateBr(blocks.front());
  auto* latch = cast<BasicBlock>(copies[latch_]);
  latch->getTerminator()->eraseFromParent();
  builder_.SetInsertPoint(latch);
}

void LoopCopier::copyIterations(unsigned count, const EarlyLoads& early) {
  BasicBlock* top = builder_.GetInsertBlock();
  BasicBlock* lastOldBlock = loop_.getHeader()->getPrevNode();
  SmallVector<Instruction*> loads;
  for (unsigned i = 0; i < count; i++) copyIteration(early, loads);

  const auto region = blocksAfter(*lastOldBlock);
  for (Instruction* load : loads) hoistLoad(*load, region, *top->getTerminator());
}

void LoopCopier::copyCountedIterations(Value* count, unsigned most, const EarlyLoads& early) {
  SmallVector<Value*> isNeeded{nullptr};
  for (unsigned i = 1; i < most; i++)
    isNeeded.push_back(builder_.CreateICmpUGT(count, ConstantInt::get(count->getType(), i)));
  BasicBlock* top = builder_.GetInsertBlock();
  BasicBlock* lastOldBlock = loop_.getHeader()->getPrevNode();
  SmallVector<SmallVector<Instruction*>> loads(most);
  SmallVector<Point> ends;
  for (unsigned i = 0; i < most; i++) {
    if (i != 0) ends.push_back(forkUnless(isNeeded[i]));
    copyIteration(early, loads[i]);
  }
  const auto region = blocksAfter(*lastOldBlock);
  for (const Point& end : reverse(ends)) join(end);

  // In this order, no load waits for its address while others could be issued.
  Instruction& place = *top->getTerminator();
  for (size_t index = 0; index < early.loads.size(); index++) {
    for (unsigned i = 0; i < most; i++) {
      Instruction& load = *loads[i][index];
      if (i != 0 && !canSpeculate(getLoadStorePointerOperand(&load), region)) continue;
      hoistLoad(load, region, place);
      if (i != 0) runOnlyIf(isNeeded[i], load);
    }
  }
}

SmallPtrSet<BasicBlock*, 32> LoopCopier::blocksAfter(BasicBlock& lastOldBlock) const {
  SmallPtrSet<BasicBlock*, 32> blocks;
  for (BasicBlock* block = lastOldBlock.getNextNode(); block != loop_.getHeader();
       block = block->getNextNode())
    blocks.insert(block);
  return blocks;
}

LoopCopier::Point LoopCopier::forkUnless(Value* condition) {
  BasicBlock* taken = newBlock();
  BasicBlock* skipped = newBlock();
  builder_.CreateCondBr(condition, taken, skipped);
  builder_.SetInsertPoint(taken);
  return {skipped, values_};
}

void LoopCopier::join(const Point& other) {
  const Point both = beginLoop();
  BranchInst::Create(both.block, other.block);
  for (auto [phi, value] : zip(both.values, other.values))
    cast<PHINode>(phi)->addIncoming(value, other.block);
}

void LoopCopier::continueAt(const Point& point) {
  builder_.SetInsertPoint(point.block);
  values_ = point.values;
}

LoopCopier::Point LoopCopier::beginLoop() {
  BasicBlock* from = builder_.GetInsertBlock();
  builder_.SetInsertPoint(builder_.CreateBr(newBlock())->getSuccessor(0));
  for (Value*& value : values_) {
    PHINode* phi = builder_.CreatePHI(value->getType(), 2);
    phi->addIncoming(value, from);
    value = phi;
  }
  return here();
}

BranchInst* LoopCopier::repeatIf(Value* condition, const Point& header) {
  for (auto [phi, value] : zip(header.values, values_))
    cast<PHINode>(phi)->addIncoming(value, builder_.GetInsertBlock());
  BranchInst* branch = builder_.CreateCondBr(condition, header.block, newBlock());
  builder_.SetInsertPoint(branch->getSuccessor(1));
  return branch;
}

void LoopCopier::leave(const Point& point) {
  for (auto [variable, value] : zip(variables_, point.values))
    if (variable->getParent() == exit_) variable->addIncoming(value, point.block);
  BranchInst::Create(exit_, point.block);
}

void LoopCopier::resumeOriginal() {
  for (auto [variable, value] : zip(variables_, values_))
    if (variable->getParent() != exit_) variable->addIncoming(value, builder_.GetInsertBlock());
  builder_.CreateBr(loop_.getHeader());
}

}  // namespace reedcc
