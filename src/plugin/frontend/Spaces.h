// Execution spaces, as the program states them and as clang is told.
//
// nvcc resolves overloads without a look at execution spaces, and judges the calls afterwards;
// clang hides the functions of the other side. But clang hides nothing from or of a
// __host__ __device__ function. So in each pass the functions of that pass's own side are *lent*
// the other side's attribute, which changes nothing in what the pass emits.
// rules/CrossSpaceCalls.cpp then judges the calls by the spaces that were stated.
#pragma once

#include <clang/AST/Decl.h>

#include <string>

namespace reedcc {

/// A set of sides. An unannotated function has none, and runs on the host.
enum class Space { Unstated = 0, Host = 1, Device = 2, Both = 3 };

inline Space operator|(Space left, Space right) {
  return static_cast<Space>(static_cast<int>(left) | static_cast<int>(right));
}

inline Space orHost(Space space) { return space == Space::Unstated ? Space::Host : space; }

/// The side that the pass emits code for.
Space sideOf(const clang::ASTContext& ast);

/// What the source spells out.
Space writtenSpace(const clang::FunctionDecl& function);

/// That, and what clang infers for constexpr functions, lambdas and special members.
Space statedSpace(const clang::FunctionDecl& function);

/// Where the function's body runs. A lambda with no space has that of the function around it.
Space spaceOfBody(const clang::FunctionDecl& function);

/// The function in whose body a lambda's call operator was written, if any.
const clang::FunctionDecl* enclosingFunction(const clang::FunctionDecl& lambda);

bool isKernel(const clang::FunctionDecl& function);

/// Makes `space` the function's written space, with nothing lent.
void writeSpace(clang::FunctionDecl& function, Space space);

/// Gives `function` the very attributes of `model`.
void copySpace(const clang::FunctionDecl& model, clang::FunctionDecl& function);

/// Makes clang treat the function as __host__ __device__.
void lendMissingSides(clang::FunctionDecl& function);

/// The same, if the function belongs to the pass's own side.
void lendOtherSide(clang::FunctionDecl& function);

/// Decides whether an instance is emitted though nothing uses it, and changes nothing else.
void setSpecializationKind(clang::FunctionDecl& function, clang::TemplateSpecializationKind kind);

/// Such as "__device__" or "__host__ __device__".
std::string spell(Space space);

/// Such as "__global__ function 'scale<float>'".
std::string describe(const clang::FunctionDecl& function);

}  // namespace reedcc
