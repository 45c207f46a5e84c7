#include "doctor/PyTorchCheck.h"

#include "discover/Discover.h"
#include "os/Environment.h"
#include "os/Files.h"

namespace reedcc {
namespace {

// The search of torch.utils.cpp_extension.
std::string compilerOfToolkit() {
  std::string toolkit = os::environment("CUDA_HOME");
  if (toolkit.empty()) toolkit = os::environment("CUDA_PATH");
  if (toolkit.empty())
    toolkit = fs::path(os::findProgram("nvcc")).parent_path().parent_path().generic_string();
  return os::findProgram((toolkit.empty() ? "/usr/local/cuda" : toolkit) + "/bin/nvcc");
}

std::string nameOfCompiler(const std::string& program) {
  if (program.empty()) return "no compiler";
  return isOwnProgram(program) ? "reedcc" : program;
}

}  // namespace

Check checkPyTorchCompiler() {
  const std::string usual = nameOfCompiler(compilerOfToolkit());
  // It may begin with a launcher, and holds only for builds by ninja.
  const Words chosen = split(os::environment("PYTORCH_NVCC"), ' ');
  const std::string withNinja =
      chosen.empty() ? usual : nameOfCompiler(os::findProgram(chosen.back()));
  const std::string detail =
      "PyTorch's extensions would get " +
      (withNinja == usual ? usual : withNinja + " with ninja, and " + usual + " without");
  if (usual == "reedcc" && withNinja == usual) return {"pytorch", Status::Ok, detail, ""};
  return {"pytorch", Status::Absent, detail, "put `reedcc env` before pip or python"};
}

}  // namespace reedcc
