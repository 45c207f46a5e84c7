// libstdc++ 12 writes a path as UTF-8, but reads one with mbrtowc, which msvcrt cannot set to
// UTF-8. The linker's --wrap sends those calls here.
#include <algorithm>
#include <cwchar>
#include <utility>

#include "os/windows/Win32.h"

namespace {

// The second half of a surrogate pair, which is owed to the next call.
thread_local wchar_t pendingHalf = 0;

size_t sequenceLength(unsigned char first) {
  return first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
}

}  // namespace

extern "C" size_t __wrap_mbrtowc(wchar_t* letter, const char* bytes, size_t size, mbstate_t*) {
  if (pendingHalf) {
    *letter = std::exchange(pendingHalf, 0);
    return 1;
  }
  const size_t length = std::min(sequenceLength(*bytes), size);
  const std::wstring units = reedcc::os::wide({bytes, length});
  *letter = units.front();
  if (!IS_HIGH_SURROGATE(*letter)) return length;
  pendingHalf = units.back();
  return length - 1;
}
