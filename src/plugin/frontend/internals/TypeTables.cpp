#include "frontend/internals/TypeTables.h"

#include "frontend/internals/PrivateMember.h"

namespace reedcc::internals {

using PointerTypes = MemberKey<struct PointerTypesTag>;
template struct ExposeMember<PointerTypes, &clang::ASTContext::PointerTypes>;
using LValueReferenceTypes = MemberKey<struct LValueReferenceTypesTag>;
template struct ExposeMember<LValueReferenceTypes, &clang::ASTContext::LValueReferenceTypes>;
using RValueReferenceTypes = MemberKey<struct RValueReferenceTypesTag>;
template struct ExposeMember<RValueReferenceTypes, &clang::ASTContext::RValueReferenceTypes>;
using FunctionProtoTypes = MemberKey<struct FunctionProtoTypesTag>;
template struct ExposeMember<FunctionProtoTypes, &clang::ASTContext::FunctionProtoTypes>;
using TemplateTypeParmTypes = MemberKey<struct TemplateTypeParmTypesTag>;
template struct ExposeMember<TemplateTypeParmTypes, &clang::ASTContext::TemplateTypeParmTypes>;
using SubstTemplateTypeParmTypes = MemberKey<struct SubstTemplateTypeParmTypesTag>;
template struct ExposeMember<SubstTemplateTypeParmTypes,
                             &clang::ASTContext::SubstTemplateTypeParmTypes>;
using TemplateSpecializationTypes = MemberKey<struct TemplateSpecializationTypesTag>;
template struct ExposeMember<TemplateSpecializationTypes,
                             &clang::ASTContext::TemplateSpecializationTypes>;
using TypedefTypes = MemberKey<struct TypedefTypesTag>;
template struct ExposeMember<TypedefTypes, &clang::ASTContext::TypedefTypes>;
using DependentNameTypes = MemberKey<struct DependentNameTypesTag>;
template struct ExposeMember<DependentNameTypes, &clang::ASTContext::DependentNameTypes>;
using QualifiedTemplateNames = MemberKey<struct QualifiedTemplateNamesTag>;
template struct ExposeMember<QualifiedTemplateNames, &clang::ASTContext::QualifiedTemplateNames>;

void reserveTypeTables(clang::ASTContext& ast) {
  (ast.*privateMember(PointerTypes())).reserve(16 << 10);
  (ast.*privateMember(LValueReferenceTypes())).reserve(16 << 10);
  (ast.*privateMember(RValueReferenceTypes())).reserve(4 << 10);
  (ast.*privateMember(FunctionProtoTypes())).reserve(32 << 10);
  (ast.*privateMember(TemplateTypeParmTypes())).reserve(16 << 10);
  (ast.*privateMember(SubstTemplateTypeParmTypes())).reserve(32 << 10);
  (ast.*privateMember(TemplateSpecializationTypes())).reserve(4 << 10);
  (ast.*privateMember(TypedefTypes())).reserve(8 << 10);
  (ast.*privateMember(DependentNameTypes())).reserve(4 << 10);
  (ast.*privateMember(QualifiedTemplateNames())).reserve(8 << 10);
}

}  // namespace reedcc::internals
