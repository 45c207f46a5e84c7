// Usage: nvrtc_compile SOURCE CUBIN [NVRTC's options]
// The cubin is made ahead, so that the machine with the GPU needs no NVRTC.
#include <nvrtc.h>

#include <fstream>
#include <iostream>
#include <sstream>

int main(int count, char** arguments) {
  if (count < 3) return 2;
  std::ostringstream source;
  source << std::ifstream(arguments[1]).rdbuf();
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source.str().c_str(), arguments[1], 0, nullptr, nullptr);
  size_t size = 0;
  if (nvrtcCompileProgram(program, count - 3, arguments + 3) != NVRTC_SUCCESS) {
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    nvrtcGetProgramLog(program, log.data());
    std::cerr << log;
    return 1;
  }
  nvrtcGetCUBINSize(program, &size);
  std::string cubin(size, '\0');
  nvrtcGetCUBIN(program, cubin.data());
  return (std::ofstream(arguments[2], std::ios::binary) << cubin << std::flush) ? 0 : 1;
}
