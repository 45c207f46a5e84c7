// What the Windows files share. Text is UTF-8 everywhere else, and UTF-16 only at these calls.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>

namespace reedcc::os {

constexpr DWORD longestPath = 32768;

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);
std::string lastErrorText();

struct HandleCloser {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, HandleCloser>;

}  // namespace reedcc::os
