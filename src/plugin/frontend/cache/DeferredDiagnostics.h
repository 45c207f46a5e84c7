// clang holds some messages back until it knows that their function is emitted, and a precompiled
// header forgets them. Hardly any is ever given. So a layer marks the functions, and a source that
// does reach one is compiled without that layer.
#pragma once

#include <clang/Sema/Sema.h>

#include "frontend/cache/LowerLayers.h"

namespace reedcc::cache {

void markDeferredDiagnostics(clang::Sema& sema, const LowerLayers& lower);
/// Before the end of the source, so that clang works out which functions are reached.
void expectDeferredDiagnostics(clang::Sema& sema, const LowerLayers& lower);
/// After it: a marked function that is emitted, or null.
const clang::FunctionDecl* emittedDespiteDiagnostics(clang::Sema& sema, const LowerLayers& lower);

}  // namespace reedcc::cache
