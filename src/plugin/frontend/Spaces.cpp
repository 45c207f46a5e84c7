#include "frontend/Spaces.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

namespace reedcc {
namespace {

Space spaceOf(const clang::Attr* attribute) {
  if (llvm::isa<clang::CUDAHostAttr>(attribute)) return Space::Host;
  return llvm::isa<clang::CUDADeviceAttr>(attribute) ? Space::Device : Space::Unstated;
}

// Clang's own implicit attributes have no location. Both marks survive instantiation and
// precompiled headers.
bool isLent(const clang::Attr* attribute) {
  return attribute->isImplicit() && attribute->getLocation().isValid();
}

void dropSpace(clang::FunctionDecl& function) {
  function.dropAttrs<clang::CUDAHostAttr, clang::CUDADeviceAttr>();
}

template <class Attribute>
void lend(clang::FunctionDecl& function) {
  if (!function.hasAttr<Attribute>())
    function.addAttr(Attribute::CreateImplicit(function.getASTContext(), function.getLocation()));
}

}  // namespace

Space sideOf(const clang::ASTContext& ast) {
  return ast.getLangOpts().CUDAIsDevice ? Space::Device : Space::Host;
}

Space writtenSpace(const clang::FunctionDecl& function) {
  Space space = Space::Unstated;
  for (const clang::Attr* attribute : function.attrs()) {
    if (!attribute->isImplicit()) space = space | spaceOf(attribute);
  }
  return space;
}

Space statedSpace(const clang::FunctionDecl& function) {
  Space space = Space::Unstated;
  for (const clang::Attr* attribute : function.attrs()) {
    if (!isLent(attribute)) space = space | spaceOf(attribute);
  }
  return space;
}

Space spaceOfBody(const clang::FunctionDecl& function) {
  if (clang::isLambdaCallOperator(&function) && writtenSpace(function) == Space::Unstated) {
    const clang::FunctionDecl* outer = enclosingFunction(function);
    return outer ? spaceOfBody(*outer) : Space::Host;
  }
  return isKernel(function) ? Space::Device : orHost(statedSpace(function));
}

const clang::FunctionDecl* enclosingFunction(const clang::FunctionDecl& lambda) {
  return llvm::dyn_cast_or_null<clang::FunctionDecl>(lambda.getParentFunctionOrMethod());
}

bool isKernel(const clang::FunctionDecl& function) {
  return function.hasAttr<clang::CUDAGlobalAttr>();
}

void writeSpace(clang::FunctionDecl& function, Space space) {
  clang::ASTContext& ast = function.getASTContext();
  dropSpace(function);
  if (space == Space::Host || space == Space::Both)
    function.addAttr(clang::CUDAHostAttr::Create(ast, function.getLocation()));
  if (space == Space::Device || space == Space::Both)
    function.addAttr(clang::CUDADeviceAttr::Create(ast, function.getLocation()));
}

void copySpace(const clang::FunctionDecl& model, clang::FunctionDecl& function) {
  dropSpace(function);
  for (const clang::Attr* attribute : model.attrs()) {
    if (spaceOf(attribute) != Space::Unstated)
      function.addAttr(attribute->clone(function.getASTContext()));
  }
}

void lendMissingSides(clang::FunctionDecl& function) {
  lend<clang::CUDAHostAttr>(function);
  lend<clang::CUDADeviceAttr>(function);
}

void lendOtherSide(clang::FunctionDecl& function) {
  if (orHost(statedSpace(function)) == sideOf(function.getASTContext())) lendMissingSides(function);
}

void setSpecializationKind(clang::FunctionDecl& function, clang::TemplateSpecializationKind kind) {
  if (auto* member = function.getMemberSpecializationInfo())
    member->setTemplateSpecializationKind(kind);
  if (auto* instance = function.getTemplateSpecializationInfo())
    instance->setTemplateSpecializationKind(kind);
}

std::string spell(Space space) {
  if (space == Space::Both) return "__host__ __device__";
  return space == Space::Device ? "__device__" : "__host__";
}

std::string describe(const clang::FunctionDecl& function) {
  const std::string space =
      function.hasAttr<clang::CUDAGlobalAttr>() ? "__global__" : spell(statedSpace(function));
  if (clang::isLambdaCallOperator(&function))
    return writtenSpace(function) == Space::Unstated ? "lambda" : space + " lambda";
  std::string name;
  llvm::raw_string_ostream stream(name);
  function.getNameForDiagnostic(stream, function.getASTContext().getPrintingPolicy(),
                                /*Qualified=*/true);
  return space + " function '" + name + "'";
}

}  // namespace reedcc
