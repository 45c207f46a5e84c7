#include "os/windows/Win32.h"

#include "support/Text.h"

namespace reedcc::os {

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), int(text.size()), result.data(),
                                    int(result.size())));
  return result;
}

std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), int(text.size()), result.data(),
                                    int(result.size()), nullptr, nullptr));
  return result;
}

std::string lastErrorText() {
  wchar_t text[512];
  const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                    nullptr, GetLastError(), 0, text, std::size(text), nullptr);
  return trim(narrow({text, size}));
}

}  // namespace reedcc::os
