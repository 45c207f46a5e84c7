// Reaches a private member of clang's: an explicit instantiation may name one.
//
//   using Count = MemberKey<struct CountTag>;
//   template struct ExposeMember<Count, &Class::count>;
//   object.*privateMember(Count())
#pragma once

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

template <class Tag>
struct MemberKey {
  friend auto privateMember(MemberKey);
};

template <class Key, auto member>
struct ExposeMember {
  friend auto privateMember(Key) { return member; }
};

}  // namespace reedcc::internals
