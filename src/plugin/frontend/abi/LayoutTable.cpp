#include "frontend/abi/LayoutTable.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

namespace reedcc::abi {
namespace {

// Lambdas are named by their place, whose folder a precompiled header may spell differently.
struct WithoutFolders final : clang::PrintingCallbacks {
  std::string remapPath(llvm::StringRef path) const override {
    return llvm::sys::path::filename(path).str();
  }
};
const WithoutFolders withoutFolders;

const char* kindOf(clang::QualType type) {
  if (const auto* record = type->getAsCXXRecordDecl()) {
    return record->isLambda() ? "closure" : record->isUnion() ? "union" : "struct";
  }
  if (type->isArrayType()) return "array";
  if (type->isEnumeralType()) return "enum";
  if (type->isIntegerType()) return "integer";
  if (type->isRealFloatingType()) return "floating";
  if (type->isMemberPointerType()) return "member pointer";
  return type->isPointerOrReferenceType() ? "pointer" : "other";
}

// A closure's fields have no names, so they take those of the variables that they capture.
std::string captureName(const clang::CXXRecordDecl& closure, const clang::FieldDecl& field) {
  if (field.getFieldIndex() >= closure.capture_size()) return "";
  const clang::LambdaCapture& capture = closure.captures_begin()[field.getFieldIndex()];
  return capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "this";
}

}  // namespace

bool hasLayout(clang::QualType type) {
  if (type->isDependentType() || type->isUndeducedType() || type->isFunctionType() ||
      type->isIncompleteType() || type->isVariablyModifiedType() || type->isSizelessType()) {
    return false;
  }
  const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !tag || !tag->isInvalidDecl();
}

bool isDeviceVariable(const clang::VarDecl& variable) {
  // Clang itself marks every constexpr variable as __constant__ in the device pass.
  const auto* constant = variable.getAttr<clang::CUDAConstantAttr>();
  return (variable.hasAttr<clang::CUDADeviceAttr>() || (constant && !constant->isImplicit())) &&
         !variable.hasAttr<clang::CUDASharedAttr>() && !variable.isTemplated();
}

LayoutTable::LayoutTable(clang::ASTContext& context)
    : context_(context), policy_(context.getLangOpts()) {
  policy_.SuppressUnwrittenScope = true;
  policy_.SuppressInlineNamespace =
      llvm::to_underlying(clang::PrintingPolicy::SuppressInlineNamespaceMode::All);
  policy_.Callbacks = &withoutFolders;
}

void LayoutTable::addKernel(const clang::FunctionDecl& kernel) {
  const std::string name = nameOf(kernel);
  std::string signature;
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
    signature += (signature.empty() ? "" : ", ") + parameter->getType().getAsString(policy_);
  }
  for (unsigned index = 0; index < kernel.getNumParams(); ++index) {
    const clang::ParmVarDecl& parameter = *kernel.getParamDecl(index);
    Object& subject = addSubject("parameter", name, parameter);
    subject["signature"] = signature;
    subject["position"] = index + 1;
    subject["parameter"] = parameter.getNameAsString();
    setType(subject, parameter.getType());
  }
}

void LayoutTable::addVariable(const clang::VarDecl& variable) {
  setType(addSubject("variable", nameOf(variable), variable), variable.getType());
}

void LayoutTable::addType(const clang::TagDecl& type) {
  const clang::QualType canonical = context_.getCanonicalTagType(&type);
  setType(addSubject("type", canonical.getAsString(policy_), type), canonical);
}

// An alias has an entry of its own, since another compiler may resolve it to another type.
void LayoutTable::addAlias(const clang::TypedefNameDecl& alias) {
  const std::string name = nameOf(alias);
  const clang::TypeInfo info = context_.getTypeInfo(alias.getUnderlyingType());
  Object entry{{"name", name},
               {"kind", "alias"},
               {"spelling", name},
               {"size", info.Width / 8},
               {"alignment", (alias.getMaxAlignment() ? alias.getMaxAlignment() : info.Align) / 8},
               {"element", describe(alias.getUnderlyingType())}};
  place(entry, alias.getLocation());
  addSubject("type", name, alias)["type"] = types_.size();
  types_.push_back(std::move(entry));
}

void LayoutTable::addWithoutLayout(const clang::NamedDecl& declaration, const std::string& reason) {
  addSubject("type", nameOf(declaration), declaration)["noLayout"] = reason;
}

LayoutTable::Object& LayoutTable::addSubject(const char* kind, std::string name,
                                             const clang::Decl& declaration) {
  Object& subject = subjects_.emplace_back(Object{{"kind", kind}, {"name", std::move(name)}});
  place(subject, declaration.getLocation());
  return subject;
}

void LayoutTable::setType(Object& subject, clang::QualType type) {
  if (hasLayout(type)) {
    subject["type"] = describe(type);
  } else {
    subject["noLayout"] = "its type is incomplete";
  }
}

size_t LayoutTable::describe(clang::QualType written, const std::string& fallbackSpelling) {
  const clang::QualType type(written.getCanonicalType().getTypePtr(), 0);
  if (const auto known = indices_.find(type.getTypePtr()); known != indices_.end()) {
    return known->second;
  }
  const std::string name = type.getAsString(policy_);
  std::string spelling = spellingOf(type, name);
  if (spelling.empty()) spelling = fallbackSpelling;
  const clang::TypeInfo info = context_.getTypeInfo(type);
  Object entry{{"name", name},
               {"kind", kindOf(type)},
               {"spelling", spelling},
               {"size", info.Width / 8},
               {"alignment", info.Align / 8}};
  if (const clang::TagDecl* tag = type->getAsTagDecl()) place(entry, tag->getLocation());
  if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl()) {
    describeRecord(*record->getDefinition(), spelling, entry);
  } else if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
    entry["element"] = describe(array->getElementType(), fallbackSpelling);
  } else if (type->isPointerOrReferenceType()) {
    pointers_.emplace_back(types_.size(), type->getPointeeType());
  }
  types_.push_back(std::move(entry));
  return indices_[type.getTypePtr()] = types_.size() - 1;
}

void LayoutTable::describeRecord(const clang::CXXRecordDecl& record, const std::string& spelling,
                                 Object& entry) {
  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
  llvm::json::Array members;
  if (layout.hasOwnVFPtr()) {
    members.push_back(Object{{"name", "(vtable pointer)"},
                             {"kind", "vtable pointer"},
                             {"bitOffset", 0},
                             {"bitSize", context_.getTypeSize(context_.VoidPtrTy)},
                             {"type", describe(context_.VoidPtrTy)}});
  }
  const auto addBase = [&](const clang::CXXBaseSpecifier& base) {
    const clang::CXXRecordDecl* declaration = base.getType()->getAsCXXRecordDecl();
    const clang::CharUnits offset = base.isVirtual() ? layout.getVBaseClassOffset(declaration)
                                                     : layout.getBaseClassOffset(declaration);
    Object member{{"name", base.getType().getCanonicalType().getAsString(policy_)},
                  {"kind", base.isVirtual() ? "virtual base" : "base"},
                  {"bitOffset", context_.toBits(offset)},
                  {"bitSize", declaration->isEmpty() ? 0 : context_.getTypeSize(base.getType())},
                  {"type", describe(base.getType())}};
    place(member, base.getBeginLoc());
    members.push_back(std::move(member));
  };
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    if (!base.isVirtual()) addBase(base);
  }
  describeFields(record, 0, spelling, members);
  for (const clang::CXXBaseSpecifier& base : record.vbases()) addBase(base);
  entry["members"] = std::move(members);

  if (record.hasAttr<clang::PackedAttr>()) {
    entry["packing"] = 1;
  } else if (const auto* limit = record.getAttr<clang::MaxFieldAlignmentAttr>()) {
    entry["packing"] = limit->getAlignment() / 8;
  } else if (context_.getLangOpts().PackStruct) {
    entry["packing"] = unsigned{context_.getLangOpts().PackStruct};
  }
}

void LayoutTable::describeFields(const clang::CXXRecordDecl& record, uint64_t startBit,
                                 const std::string& spelling, llvm::json::Array& members) {
  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
  for (const clang::FieldDecl* field : record.fields()) {
    if (field->isUnnamedBitField()) continue;
    const clang::QualType type = field->getType();
    const uint64_t offset = startBit + layout.getFieldOffset(field->getFieldIndex());
    if (field->isAnonymousStructOrUnion()) {
      describeFields(*type->getAsCXXRecordDecl(), offset, spelling, members);
      continue;
    }
    const std::string name =
        record.isLambda() ? captureName(record, *field) : field->getNameAsString();
    std::string element = "((" + spelling + "*)0)->" + name;
    for (const auto* array = context_.getAsArrayType(type); array;
         array = context_.getAsArrayType(array->getElementType())) {
      element += "[0]";
    }
    const char* kind = field->isBitField()                            ? "bit-field"
                       : type->isReferenceType()                      ? "reference"
                       : field->hasAttr<clang::NoUniqueAddressAttr>() ? "overlapping field"
                                                                      : "field";
    Object member{{"name", name},
                  {"kind", kind},
                  {"declaredType", type.getAsString(policy_)},
                  {"bitOffset", offset},
                  {"bitSize", field->isBitField() ? std::min<uint64_t>(field->getBitWidthValue(),
                                                                       context_.getIntWidth(type))
                                                  : context_.getTypeSize(type)},
                  {"type", describe(type, spelling.empty() ? "" : "__typeof__(" + element + ")")}};
    place(member, field->getLocation());
    members.push_back(std::move(member));
  }
}

// One level only: further on lie mostly the host's own structures, which no kernel reads.
void LayoutTable::describePointees() {
  for (const auto& [pointer, pointee] : std::exchange(pointers_, {})) {
    if (!hasLayout(pointee)) continue;
    const size_t index = describe(pointee);
    types_[pointer]["element"] = index;
  }
}

void LayoutTable::place(Object& entry, clang::SourceLocation location) const {
  const clang::SourceManager& sources = context_.getSourceManager();
  const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getExpansionLoc(location));
  if (presumed.isInvalid()) return;
  entry["file"] = llvm::json::fixUTF8(presumed.getFilename());
  entry["line"] = presumed.getLine();
}

std::string LayoutTable::nameOf(const clang::NamedDecl& declaration) const {
  std::string name;
  llvm::raw_string_ostream stream(name);
  declaration.getNameForDiagnostic(stream, policy_, /*Qualified=*/true);
  return name;
}

// How other source code can name the type; empty if it can't.
std::string LayoutTable::spellingOf(clang::QualType type, const std::string& name) const {
  for (const char* nameless : {"(lambda", "(unnamed", "(anonymous"}) {
    if (llvm::StringRef(name).contains(nameless)) return "";
  }
  const clang::TagDecl* tag = type->getAsTagDecl();
  if (!tag) return name;
  if (tag->getParentFunctionOrMethod()) return "";
  // The keyword finds a type that a function of the same name hides.
  return (tag->getIdentifier() ? tag->getKindName().str() + " " : "") + name;
}

void LayoutTable::write(const std::string& path) {
  describePointees();
  const auto toArray = [](std::vector<Object>& objects) {
    llvm::json::Array array;
    for (Object& object : objects) array.push_back(std::move(object));
    return array;
  };
  const llvm::json::Value survey =
      Object{{"subjects", toArray(subjects_)}, {"types", toArray(types_)}};
  std::error_code failure;
  llvm::raw_fd_ostream file(path, failure);
  if (!failure) {
    file << survey;
    file.close();
    failure = file.error();
    file.clear_error();
  }
  if (!failure) return;
  clang::DiagnosticsEngine& diagnostics = context_.getDiagnostics();
  diagnostics.Report(
      diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "cannot write %0: %1"))
      << path << failure.message();
}

}  // namespace reedcc::abi
