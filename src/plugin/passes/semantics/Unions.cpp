// clang gives a union the type of one of its members. Where that member has padding, the bytes of
// the others are lost when the union is passed or returned as a value of that type.
//
//   %union.U = type { { i32, double } }      define { { i32, i32, double } } @make()
//   define %union.U @make()              ->  call @use(ptr byval({ { i32, i32, double } }) %u)
//
// Only holes are filled, so sizes, alignments and offsets stay, and with them the PTX signatures.
#include <llvm/IR/Constants.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

class PaddingFiller {
 public:
  explicit PaddingFiller(const llvm::DataLayout& layout) : layout_(layout) {}

  // The fields of `type` itself keep their indices, unless it lies inside a union.
  llvm::Type* filled(llvm::Type* type, bool inUnion = false) {
    // The storage of bit-fields, such as i24.
    if (inUnion && type->isIntegerTy())
      return llvm::IntegerType::get(type->getContext(), layout_.getTypeAllocSizeInBits(type));
    if (!type->isAggregateType() || !type->isSized()) return type;
    if (llvm::Type* known = known_[inUnion].lookup(type)) return known;
    auto* record = llvm::dyn_cast<llvm::StructType>(type);
    llvm::Type* result = record ? filledRecord(*record, inUnion)
                                : llvm::ArrayType::get(filled(type->getArrayElementType(), inUnion),
                                                       type->getArrayNumElements());
    return known_[inUnion][type] = result;
  }

  // `signature` is a function or a call.
  template <class Signature>
  void fillByValTypes(Signature& signature, Changes& changes) {
    for (unsigned index = 0; index < signature.arg_size(); ++index) {
      llvm::Type* type = signature.getAttributes().getParamByValType(index);
      if (!type || filled(type) == type) continue;
      signature.addParamAttr(index,
                             llvm::Attribute::getWithByValType(type->getContext(), filled(type)));
      changes.record(signature, "passes a union whole");
    }
  }

 private:
  llvm::Type* filledRecord(llvm::StructType& record, bool inUnion) {
    const bool isUnion = record.hasName() && record.getName().starts_with("union.");
    const llvm::StructLayout& places = *layout_.getStructLayout(&record);
    std::vector<llvm::Type*> fields;
    uint64_t end = 0;
    // With the widest integers that leave the alignment as it is.
    const auto fillUpTo = [&](uint64_t offset) {
      while (inUnion && end < offset) {
        const uint64_t bytes = llvm::MinAlign(end, llvm::bit_floor(offset - end));
        fields.push_back(llvm::IntegerType::get(record.getContext(), 8 * bytes));
        end += bytes;
      }
    };
    for (const auto [index, field] : llvm::enumerate(record.elements())) {
      fillUpTo(places.getElementOffset(index));
      fields.push_back(filled(field, inUnion || isUnion));
      end = places.getElementOffset(index) + layout_.getTypeAllocSize(field);
    }
    fillUpTo(places.getSizeInBytes());
    if (llvm::equal(fields, record.elements())) return &record;
    return llvm::StructType::get(record.getContext(), fields, record.isPacked());
  }

  const llvm::DataLayout& layout_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> known_[2];
};

llvm::FunctionType* returning(llvm::Type* result, const llvm::FunctionType& type) {
  return llvm::FunctionType::get(result, type.params(), type.isVarArg());
}

}  // namespace

// clang makes such values only to return them: it loads one whole, and stores it field by field.
void fillUnionPadding(llvm::Module& module, Changes& changes) {
  PaddingFiller filler(module.getDataLayout());
  for (llvm::Instruction* value : instructionsOf<llvm::Instruction>(module)) {
    llvm::Type* type = filler.filled(value->getType());
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(value)) {
      filler.fillByValTypes(*call, changes);
      if (type != call->getType())
        call->mutateFunctionType(returning(type, *call->getFunctionType()));
    } else if (const auto* field = llvm::dyn_cast<llvm::ExtractValueInst>(value)) {
      value->mutateType(llvm::ExtractValueInst::getIndexedType(
          filler.filled(field->getAggregateOperand()->getType()), field->getIndices()));
    } else if (llvm::isa<llvm::ReturnInst>(value) && value->getNumOperands() == 1) {
      // A function that lacks its return statement, or a stub.
      const auto* result = llvm::dyn_cast<llvm::ConstantData>(value->getOperand(0));
      if (result && filler.filled(result->getType()) != result->getType())
        value->setOperand(0, llvm::Constant::getNullValue(filler.filled(result->getType())));
    } else {
      value->mutateType(type);
    }
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    filler.fillByValTypes(function, changes);
    llvm::Type* result = filler.filled(function.getReturnType());
    if (result != function.getReturnType())
      changes.record(changeType(function, returning(result, *function.getFunctionType())),
                     "returns a union whole");
  }
}

}  // namespace reedcc
