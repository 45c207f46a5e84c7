// The one copy of the code that support/Path.h declares.
#define GHC_WIN_DISABLE_AUTO_PREFIXES
#include <ghc/fs_impl.hpp>
