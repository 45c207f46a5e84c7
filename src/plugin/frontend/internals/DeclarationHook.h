// Shows each function and variable to a callback just before clang matches it with earlier
// declarations. Clang has no event for that moment, but it applies `#pragma clang attribute` then.
#pragma once

#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

#include <functional>

namespace reedcc {

class DeclarationHook {
 public:
  using Callback = std::function<void(clang::Decl&)>;

  DeclarationHook(clang::Sema& sema, Callback callback);

  /// Must be called before the end of the file, where clang reports pragmas left open.
  void remove();

 private:
  clang::Sema& sema_;
  clang::AttributeFactory factory_;
  clang::AttributePool pool_{factory_};
  Callback callback_;
};

}  // namespace reedcc
