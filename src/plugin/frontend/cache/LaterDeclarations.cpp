#include "frontend/cache/LaterDeclarations.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

#include "frontend/cache/EarlyInstantiation.h"

namespace reedcc::cache {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

bool isFromLayer(const clang::Decl& declaration) {
  return declaration.getCanonicalDecl()->isFromASTFile();
}

/// A class or enumeration that no code in the layers can have named.
bool isNewTag(const clang::TagDecl& tag) {
  if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag))
    return !isFromLayer(*instance->getSpecializedTemplate());
  const auto* outer = dyn_cast<clang::TagDecl>(tag.getDeclContext());
  return !isFromLayer(tag) && (!outer || isNewTag(*outer));
}

bool matchesOnlyNewTypes(llvm::ArrayRef<clang::TemplateArgument> arguments);

/// Whether whatever matches this type, as deduction matches, is built from something new.
bool matchesOnlyNewTypes(QualType type) {
  type = type.getCanonicalType();
  if (!type->getPointeeType().isNull()) return matchesOnlyNewTypes(type->getPointeeType());
  if (const auto* pattern = type->getAs<clang::TemplateSpecializationType>()) {
    const auto* primary = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(
        pattern->getTemplateName().getAsTemplateDecl());
    return primary &&
           (!isFromLayer(*primary) || matchesOnlyNewTypes(pattern->template_arguments()));
  }
  const clang::TagDecl* tag = type->getAsTagDecl();
  const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(tag);
  return (tag && isNewTag(*tag)) ||
         (instance && matchesOnlyNewTypes(instance->getTemplateArgs().asArray()));
}

bool matchesOnlyNewTypes(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  return llvm::any_of(arguments, [](const clang::TemplateArgument& argument) {
    if (argument.getKind() == clang::TemplateArgument::Pack)
      return matchesOnlyNewTypes(argument.pack_elements());
    return argument.getKind() == clang::TemplateArgument::Type &&
           matchesOnlyNewTypes(argument.getAsType());
  });
}

bool hasConvertingConstructor(const clang::CXXRecordDecl& record) {
  if (!record.hasDefinition() || record.hasInheritedConstructor()) return true;
  return llvm::any_of(record.getDefinition()->decls(), [](const clang::Decl* member) {
    const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
    return made && !made->isExplicit() && !made->isCopyOrMoveConstructor() &&
           (made->getNumParams() > 0 || made->isVariadic()) && made->getMinRequiredArguments() <= 1;
  });
}

/// Whether no operand of a type that the layers know fits, unless it converts to any type.
bool takesOnlyNewTypes(QualType parameter) {
  const QualType type = parameter.getNonReferenceType().getCanonicalType();
  if (!matchesOnlyNewTypes(type)) return false;
  if (const auto* pattern = type->getAs<clang::TemplateSpecializationType>())
    // Nothing is converted for a parameter from which something is deduced.
    return llvm::any_of(pattern->template_arguments(), [](const clang::TemplateArgument& argument) {
      if (argument.getKind() == clang::TemplateArgument::Expression)
        return argument.isDependent() &&
               llvm::isa<clang::DeclRefExpr>(argument.getAsExpr()->IgnoreImpCasts());
      return argument.getKind() == clang::TemplateArgument::Type &&
             argument.getAsType()->isTemplateTypeParmType();
    });
  const clang::TagDecl* tag = type->getAsTagDecl();
  if (!tag || !isNewTag(*tag)) return false;
  const auto* record = dyn_cast<clang::CXXRecordDecl>(tag);
  return !record || (parameter->isLValueReferenceType() && !type.isConstQualified()) ||
         !hasConvertingConstructor(*record);
}

bool addsAttributes(const clang::Decl& later, const clang::Decl& earlier) {
  return llvm::any_of(later.attrs(), [&](const clang::Attr* added) {
    return !added->isImplicit() && llvm::none_of(earlier.attrs(), [&](const clang::Attr* known) {
      return known->getKind() == added->getKind();
    });
  });
}

bool addsDefaults(const clang::TemplateDecl& later) {
  const auto& earlier = *llvm::cast<clang::TemplateDecl>(later.getCanonicalDecl());
  return later.getTemplateParameters()->getMinRequiredArguments() <
         earlier.getTemplateParameters()->getMinRequiredArguments();
}

/// Whether a redeclaration tells code that uses the entity anything new.
bool addsToEarlier(const clang::NamedDecl& later) {
  const clang::Decl* earlier = later.getPreviousDecl();
  if (!earlier || llvm::isa<clang::NamespaceDecl>(later)) return false;
  if (const auto* pattern = dyn_cast<clang::TemplateDecl>(&later))
    return addsDefaults(*pattern) ||
           (pattern->getTemplatedDecl() && addsToEarlier(*pattern->getTemplatedDecl()));
  if (addsAttributes(later, *earlier)) return true;
  if (const auto* function = dyn_cast<FunctionDecl>(&later)) {
    const auto& before = *llvm::cast<FunctionDecl>(earlier);
    return (function->isThisDeclarationADefinition() &&
            (definitionMatters(*function) || function->isDefaulted())) ||
           function->getMinRequiredArguments() < before.getMinRequiredArguments();
  }
  const auto* variable = dyn_cast<clang::VarDecl>(&later);
  if (!variable || clang::isTemplateInstantiation(variable->getTemplateSpecializationKind()))
    return false;
  const QualType before = llvm::cast<clang::VarDecl>(earlier)->getType();
  const bool mayFold = before.isConstant(later.getASTContext()) || before->isReferenceType();
  return before->isIncompleteArrayType() || variable->isTemplated() ||
         (mayFold && variable->hasInit());
}

template <class Partial>
bool mightMatchEarlierUse(const Partial& partial) {
  const auto& primary = *partial.getSpecializedTemplate();
  if (primary.getDeclContext()->isDependentContext()) return true;
  return !matchesOnlyNewTypes(partial.getTemplateArgs().asArray()) &&
         llvm::any_of(primary.specializations(), [](auto* use) { return isFromLayer(*use); });
}

}  // namespace

bool LaterDeclarations::start() {
  const std::optional<Note> lookups = lower_.topNote(Topic::Lookups);
  if (!lookups) return false;
  for (llvm::StringRef entry : llvm::split(lookups->text, '\n')) lookups_.insert(entry);
  watched_ = lower_.topNote(Topic::Watched).value_or(Note{});
  for (clang::ValueDecl* declaration : watched_.declarations) declaration->setReferenced(false);
  return isActive_ = true;
}

void LaterDeclarations::AddedVisibleDecl(const clang::DeclContext* scope,
                                         const clang::Decl* declaration) {
  if (!isActive_ || declaration->isFromASTFile()) return;
  // What a using-declaration brings in counts as implicit.
  if (!declaration->isImplicit() || llvm::isa<clang::UsingShadowDecl>(declaration))
    visible_.emplace_back(scope, llvm::cast<clang::NamedDecl>(declaration));
}

void LaterDeclarations::CompletedTagDefinition(const clang::TagDecl* tag) {
  if (!isActive_) return;
  // clang announces no friend that has been declared before.
  for (const FunctionDecl* function : redeclaredFriends(*tag)) visible_.emplace_back(tag, function);
  if (!isFromLayer(*tag)) return;
  const auto* record = dyn_cast<clang::CXXRecordDecl>(tag);
  if (!clang::isTemplateInstantiation(
          record ? record->getTemplateSpecializationKind()
                 : llvm::cast<clang::EnumDecl>(tag)->getTemplateSpecializationKind()))
    found_ = Conflict{tag, "was incomplete"};
}

void LaterDeclarations::AddedCXXTemplateSpecialization(
    const clang::ClassTemplateDecl* primary, const clang::ClassTemplateSpecializationDecl* added) {
  if (isActive_ && llvm::isa<clang::ClassTemplatePartialSpecializationDecl>(added) &&
      isFromLayer(*primary))
    partialSpecializations_.push_back(added);
}

void LaterDeclarations::AddedCXXTemplateSpecialization(
    const clang::VarTemplateDecl* primary, const clang::VarTemplateSpecializationDecl* added) {
  if (isActive_ && llvm::isa<clang::VarTemplatePartialSpecializationDecl>(added) &&
      isFromLayer(*primary))
    partialSpecializations_.push_back(added);
}

bool LaterDeclarations::wouldBeFound(const clang::DeclContext& scope,
                                     const clang::NamedDecl& declaration) const {
  if (!scope.isFileContext() || llvm::isa<clang::NamespaceDecl>(declaration)) return false;
  // A friend is found only through its class, which is new or was not associated.
  if (!declaration.isInIdentifierNamespace(clang::Decl::IDNS_Ordinary) ||
      declaration.getFriendObjectKind())
    return false;
  for (const clang::Decl* earlier = &declaration; (earlier = earlier->getPreviousDecl());)
    if (earlier->isFromASTFile() && earlier->isInIdentifierNamespace(clang::Decl::IDNS_Ordinary))
      return false;
  // Besides functions, clang looks up only such things as std::tuple_size.
  const FunctionDecl* function = declaration.getUnderlyingDecl()->getAsFunction();
  if (!function && !scope.isStdNamespace()) return false;
  const clang::DeclarationName name = declaration.getDeclName();
  const bool needsConversion =
      function && function->isOverloadedOperator() && !name.isAnyOperatorNewOrDelete() &&
      llvm::any_of(function->parameters(),
                   [](const auto* parameter) { return takesOnlyNewTypes(parameter->getType()); });
  return lookups_.contains(lookupEntry(scope, name, needsConversion));
}

std::optional<Conflict> LaterDeclarations::checkAdded() {
  for (const auto& [scope, declaration] : std::exchange(visible_, {})) {
    if (wouldBeFound(*scope, *declaration))
      return Conflict{declaration, "may be a better overload"};
    if (isFromLayer(*declaration) && addsToEarlier(*declaration))
      return Conflict{declaration, "adds to its earlier declaration"};
  }
  for (const clang::NamedDecl* added : std::exchange(partialSpecializations_, {})) {
    const auto* record = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(added);
    if (record
            ? mightMatchEarlierUse(*record)
            : mightMatchEarlierUse(*llvm::cast<clang::VarTemplatePartialSpecializationDecl>(added)))
      return Conflict{added, "gets a partial specialization"};
  }
  return found_;
}

std::optional<Conflict> LaterDeclarations::checkSource() {
  if (!isActive_) return std::nullopt;
  for (clang::ValueDecl* declaration : watched_.declarations) {
    if (declaration->isThisDeclarationReferenced() ||
        Traits::of(*declaration).kind == clang::TSK_ExplicitInstantiationDefinition)
      return Conflict{declaration, "is used here, which may change when a variable is initialized"};
    declaration->setReferenced();
  }
  for (const clang::ValueDecl* function :
       lower_.topNote(Topic::Undefined).value_or(Note{}).declarations)
    if (const auto* pattern = function->getAsFunction()->getTemplateInstantiationPattern();
        pattern && pattern->isDefined())
      return Conflict{pattern->getDefinition(), "was not yet defined"};
  for (const auto& [declaration, before, wasReferenced] : lower_.loaded()) {
    const Traits now = Traits::of(*declaration);
    if (now.spaces != before.spaces && llvm::isa<FunctionDecl>(declaration))
      return Conflict{declaration->getMostRecentDecl(), "gets another execution space"};
    if (wasReferenced && before.kind == clang::TSK_ImplicitInstantiation &&
        (now.kind == clang::TSK_ExplicitSpecialization ||
         now.kind == clang::TSK_ExplicitInstantiationDeclaration))
      return Conflict{declaration->getMostRecentDecl(), "is no longer instantiated"};
  }
  return checkAdded();
}

void LaterDeclarations::instantiatedAtEnd(const clang::VarDecl& variable) {
  if (watched_.text == initializedLast && hasDynamicInitialization(variable))
    found_ = Conflict{&variable, "may be initialized before those of the headers"};
}

}  // namespace reedcc::cache
