#include "os/windows/Console.h"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <iostream>

#include "os/windows/Win32.h"

namespace reedcc::os {
namespace {

// It keeps no state, so threads may share it. Callers write whole strings.
class ConsoleBuffer : public std::streambuf {
 public:
  explicit ConsoleBuffer(HANDLE console) : console_(console) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    const std::wstring text = wide({bytes, size_t(size)});
    DWORD written = 0;
    return WriteConsoleW(console_, text.data(), DWORD(text.size()), &written, nullptr) ? size : 0;
  }

  int overflow(int letter) override {
    const char byte = char(letter);
    return letter == EOF || xsputn(&byte, 1) == 1 ? traits_type::not_eof(letter) : EOF;
  }

  HANDLE console_;
};

void attachStream(std::ostream& stream, FILE* file, DWORD standardHandle) {
  // What the tools print has its line ends already.
  _setmode(_fileno(file), _O_BINARY);
  HANDLE handle = GetStdHandle(standardHandle);
  // The buffer is never freed: the stream is still flushed when the process ends.
  if (DWORD mode = 0; GetConsoleMode(handle, &mode)) stream.rdbuf(new ConsoleBuffer(handle));
}

}  // namespace

void writeUtf8ToStandardStreams() {
  attachStream(std::cout, stdout, STD_OUTPUT_HANDLE);
  attachStream(std::cerr, stderr, STD_ERROR_HANDLE);
}

}  // namespace reedcc::os
