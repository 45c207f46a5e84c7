// With nvcc, sizeof(long double) is the host's on both sides, and device code computes it as
// double. So clang is given the host's type, which a GPU lacks, and this takes it out again.
//
//   %x = load x86_fp80, ptr %p       %x = load i128, ptr %p
//   %y = fmul x86_fp80 %x, %x    ->  %y = encode (fmul double (decode %x), (decode %x))
//
// i128 has the size and alignment of x86_fp80, so no layout changes. It holds the host's bits, so
// each side can read what the other wrote. Every double is encoded exactly.
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "passes/Utilities.h"
#include "passes/semantics/X87Format.h"

namespace reedcc {
namespace {

// Puts `replacement` in the place of x86_fp80, wherever that is in a type.
class Retyper final : public llvm::ValueMapTypeRemapper {
 public:
  explicit Retyper(llvm::Type* replacement) : replacement_(replacement) {}

  llvm::Type* remapType(llvm::Type* type) override {
    if (type->isX86_FP80Ty()) return replacement_;
    if (!type->isAggregateType() && !type->isFunctionTy()) return type;
    if (llvm::Type* known = known_.lookup(type)) return known;
    std::vector<llvm::Type*> parts;
    for (llvm::Type* part : type->subtypes()) parts.push_back(remapType(part));
    return known_[type] = llvm::equal(parts, type->subtypes()) ? type : rebuilt(*type, parts);
  }

  bool affects(llvm::Type* type) { return remapType(type) != type; }

 private:
  static llvm::Type* rebuilt(llvm::Type& type, llvm::ArrayRef<llvm::Type*> parts) {
    if (type.isArrayTy()) return llvm::ArrayType::get(parts.front(), type.getArrayNumElements());
    if (type.isFunctionTy())
      return llvm::FunctionType::get(parts.front(), parts.drop_front(), type.isFunctionVarArg());
    return llvm::StructType::get(type.getContext(), parts,
                                 llvm::cast<llvm::StructType>(type).isPacked());
  }

  llvm::Type* replacement_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> known_;
};

struct ConstantBits final : llvm::ValueMaterializer {
  llvm::Value* materialize(llvm::Value* value) override {
    const auto* number = llvm::dyn_cast<llvm::ConstantFP>(value);
    if (!number || !number->getType()->isX86_FP80Ty()) return nullptr;
    return llvm::ConstantInt::get(value->getContext(),
                                  number->getValueAPF().bitcastToAPInt().zext(128));
  }
};

bool isLongDouble(const llvm::Value* value) { return value->getType()->isX86_FP80Ty(); }

// As opposed to moving the bits.
bool computesOnLongDouble(const llvm::Instruction& instruction) {
  if (!isLongDouble(&instruction) && llvm::none_of(instruction.operands(), isLongDouble))
    return false;
  return llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::FCmpInst, llvm::IntrinsicInst>(
             instruction) ||
         (llvm::isa<llvm::CastInst>(instruction) && !llvm::isa<llvm::BitCastInst>(instruction));
}

// Rewrites arithmetic in double. Bits come from and go to x86_fp80 values by way of i80.
class Demoter {
 public:
  explicit Demoter(llvm::LLVMContext& context) : toDouble_(llvm::Type::getDoubleTy(context)) {}

  void demote(llvm::Instruction& operation) {
    llvm::IRBuilder<> builder(&operation);
    for (llvm::Use& operand : operation.operands())
      if (isLongDouble(operand)) operand = asDouble(builder, operand);
    llvm::Type* original = operation.getType();
    llvm::Value* result = rebuild(builder, operation);
    replace(operation, asOriginal(builder, result, original));
  }

 private:
  llvm::Value* rebuild(llvm::IRBuilder<>& builder, llvm::Instruction& operation) {
    llvm::Type* type = toDouble_.remapType(operation.getType());
    if (llvm::isa<llvm::FPExtInst, llvm::FPTruncInst>(operation))
      return builder.CreateFPCast(operation.getOperand(0), type);
    if (auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&operation))
      return builder.CreateIntrinsic(type, call->getIntrinsicID(),
                                     llvm::to_vector_of<llvm::Value*>(call->args()));
    llvm::Instruction* copy = builder.Insert(operation.clone());
    copy->mutateType(type);
    return copy;
  }

  llvm::Value* asDouble(llvm::IRBuilder<>& builder, llvm::Value* value) const {
    if (llvm::Value* known = doubles_.lookup(value)) return known;
    if (llvm::isa<llvm::Constant>(value))
      return builder.CreateFPTrunc(value, builder.getDoubleTy());
    llvm::Value* bits = builder.CreateBitCast(value, builder.getIntNTy(80));
    return decodeX87(builder, builder.CreateZExt(bits, builder.getInt128Ty()));
  }

  llvm::Value* asOriginal(llvm::IRBuilder<>& builder, llvm::Value* value, llvm::Type* type) {
    if (value->getType() == type) return value;
    if (type->isStructTy()) {
      llvm::Value* pair = llvm::PoisonValue::get(type);
      for (const auto [index, field] : llvm::enumerate(type->subtypes()))
        pair = builder.CreateInsertValue(
            pair, asOriginal(builder, builder.CreateExtractValue(value, index), field), index);
      return pair;
    }
    llvm::Value* bits = builder.CreateTrunc(encodeX87(builder, value), builder.getIntNTy(80));
    llvm::Value* result = builder.CreateBitCast(bits, type);
    doubles_[result] = value;
    return result;
  }

  Retyper toDouble_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> doubles_;
};

// clang packs printf's arguments into a struct, in which the GPU's printf expects a double.
void demotePrintfArguments(llvm::Function& function) {
  Retyper toDouble(llvm::Type::getDoubleTy(function.getContext()));
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* field = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    auto* buffer =
        field ? llvm::dyn_cast<llvm::StructType>(field->getSourceElementType()) : nullptr;
    if (!buffer || !buffer->hasName() || !buffer->getName().starts_with("printf_args")) continue;
    field->setSourceElementType(toDouble.remapType(buffer));
    field->setResultElementType(toDouble.remapType(field->getResultElementType()));
    auto* store = llvm::cast<llvm::StoreInst>(field->user_back());
    if (!isLongDouble(store->getValueOperand())) continue;
    llvm::IRBuilder<> builder(store);
    store->setOperand(0, builder.CreateFPTrunc(store->getValueOperand(), builder.getDoubleTy()));
    store->setAlignment(llvm::Align(alignof(double)));
  }
}

// Whether the function's code or signature names the type.
bool namesLongDouble(const llvm::Function& function, Retyper& retyper) {
  const auto affects = [&](llvm::Type* type) { return type && retyper.affects(type); };
  const auto isAffected = [&](const llvm::Value* value) {
    const auto* address = llvm::dyn_cast<llvm::GEPOperator>(value);
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(value);
    return affects(value->getType()) || (address && affects(address->getSourceElementType())) ||
           (local && affects(local->getAllocatedType()));
  };
  const auto passesIt = [&](const llvm::AttributeList& list) {
    return llvm::any_of(list, [&](llvm::AttributeSet set) { return affects(set.getByValType()); });
  };
  return affects(function.getFunctionType()) || passesIt(function.getAttributes()) ||
         llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
           const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
           return isAffected(&instruction) || llvm::any_of(instruction.operands(), isAffected) ||
                  (call && passesIt(call->getAttributes()));
         });
}

void retype(llvm::Function& old, Retyper& retyper, llvm::ValueMapper& mapper) {
  llvm::Function& function =
      changeType(old, llvm::cast<llvm::FunctionType>(retyper.remapType(old.getFunctionType())));
  for (llvm::Argument& parameter : function.args()) {
    if (parameter.hasByValAttr())
      parameter.addAttr(llvm::Attribute::getWithByValType(
          function.getContext(), retyper.remapType(parameter.getParamByValType())));
  }
  for (llvm::Instruction& instruction : llvm::instructions(function))
    mapper.remapInstruction(instruction);
  for (llvm::Instruction& cast : llvm::make_early_inc_range(llvm::instructions(function))) {
    // What was a bitcast between i80 and x86_fp80.
    if (llvm::isa<llvm::BitCastInst>(cast) && cast.getType()->isIntegerTy() &&
        cast.getOperand(0)->getType()->isIntegerTy())
      replace(cast, llvm::IRBuilder<>(&cast).CreateZExtOrTrunc(cast.getOperand(0), cast.getType()));
  }
}

void retype(llvm::GlobalVariable& variable, Retyper& retyper, llvm::ValueMapper& mapper) {
  const bool isDefined = variable.hasInitializer();
  variable.replaceInitializer(
      isDefined ? mapper.mapConstant(*variable.getInitializer())
                : llvm::PoisonValue::get(retyper.remapType(variable.getValueType())));
  if (!isDefined) variable.setInitializer(nullptr);
}

}  // namespace

void lowerLongDouble(llvm::Module& module, Changes& changes) {
  Retyper retyper(llvm::Type::getInt128Ty(module.getContext()));
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module)
    if (!function.isIntrinsic() && namesLongDouble(function, retyper))
      functions.push_back(&function);

  ConstantBits constants;
  llvm::ValueToValueMapTy mapped;
  llvm::ValueMapper mapper(mapped, llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals,
                           &retyper, &constants);
  for (llvm::Function* function : functions) {
    changes.record(*function, "long double is double");
    demotePrintfArguments(*function);
    Demoter demoter(module.getContext());
    for (llvm::Instruction& operation : llvm::make_early_inc_range(llvm::instructions(*function)))
      if (computesOnLongDouble(operation)) demoter.demote(operation);
    retype(*function, retyper, mapper);
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!retyper.affects(variable.getValueType())) continue;
    changes.record(variable, "holds the host's bits");
    retype(variable, retyper, mapper);
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module))
    if (function.isIntrinsic() && retyper.affects(function.getFunctionType()))
      function.eraseFromParent();
}

}  // namespace reedcc
