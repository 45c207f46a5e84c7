// The file system library. Its strings are UTF-8 on every system.
#pragma once

#ifdef _WIN32
// libstdc++ takes the server of //server/share for a folder on the current drive, and reads
// names in the system's code page. This one has the same interface.
#define GHC_WIN_DISABLE_AUTO_PREFIXES
#include <ghc/fs_fwd.hpp>
namespace reedcc {
namespace fs = ghc::filesystem;
}
#else
#include <filesystem>
namespace reedcc {
namespace fs = std::filesystem;
}
#endif
