// State that Sema keeps for itself, and that rules must read or reset.
#pragma once

#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

/// Whether `#pragma clang force_cuda_host_device` is in effect.
inline bool isForcedToBothSides(clang::Sema& sema) {
  const bool isForced = sema.CUDA().PopForceHostDevice();
  if (isForced) sema.CUDA().PushForceHostDevice();
  return isForced;
}

/// Sets the side to which clang counts code outside functions, and returns the one before.
inline clang::CUDAFunctionTarget exchangeOuterTarget(clang::Sema& sema,
                                                     clang::CUDAFunctionTarget target) {
  return std::exchange(sema.CUDA().CurCUDATargetCtx.Target, target);
}

/// The rest of the body that the parser has come to uses nothing, and so instantiates no function.
inline void postponeUsesInBody(clang::Sema& sema) {
  sema.currentEvaluationContext().Context =
      clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluatedIfUsed;
}

/// Clang would load each queued function from a precompiled header, to look for deferred errors
/// that it doesn't store there.
inline void forgetDeferredChecks(clang::Sema& sema) { sema.DeclsToCheckForDeferredDiags.clear(); }

}  // namespace reedcc::internals
