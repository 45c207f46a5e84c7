// The writing of the notes that LowerLayers.h reads back.
#pragma once

#include <clang/Sema/Sema.h>

#include "frontend/cache/LowerLayers.h"

namespace reedcc::cache {

/// Adds the functions and variables within `declaration` as code generation goes through them.
void collectDefinitions(clang::Decl& declaration, Declarations& found);
/// Notes those of `handedOver` that must be emitted whether or not anything uses them.
void carryEmitted(clang::ASTContext& ast, const LowerLayers& lower, Topic topic,
                  const Declarations& handedOver);
void carryState(clang::Sema& sema, const LowerLayers& lower);
/// A declaration of the layers below that has changed in a way that can't be carried, or null.
const clang::NamedDecl* changedBelow(const LowerLayers& lower);

}  // namespace reedcc::cache
