#include "discover/ImportLibraries.h"

#include <algorithm>
#include <set>

#include "discover/WindowsLibraries.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"
#include "support/Hash.h"
#include "support/ObjectFiles.h"
#include "support/SharedLibraries.h"

namespace reedcc {
namespace {

constexpr const char* format = "import libraries, format 1, reedcc " REEDCC_VERSION;
constexpr std::string_view nameLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// nvcuda.dll comes with the GPU's driver, so the headers have to speak for it. A name too many
// does no harm: nothing refers to it.
Words driverFunctions(const Toolkit& toolkit) {
  std::set<std::string> names;
  for (const std::string& folder : toolkit.includeFolders)
    for (const char* header : {"/cuda.h", "/cudaGL.h", "/cudaD3D9.h", "/cudaD3D10.h",
                               "/cudaD3D11.h", "/cudaProfiler.h"}) {
      const std::string text = os::readFile(folder + header).value_or("");
      for (size_t start = 0; (start = text.find("cu", start)) != std::string::npos;) {
        const size_t end = std::min(text.find_first_not_of(nameLetters, start), text.size());
        const std::string name = text.substr(start, end - start);
        if (name.size() > 2 && std::isupper(name[2]))
          names.insert({name, name + "_ptds", name + "_ptsz"});
        start = end;
      }
    }
  return {names.begin(), names.end()};
}

std::string findDeviceRuntime(const Words& folders) {
  for (const std::string& folder : folders)
    for (const char* name : {"/x64/cudadevrt.lib", "/cudadevrt.lib", "/libcudadevrt.a"})
      if (os::isFile(folder + name)) return folder + name;
  return {};
}

class Maker {
 public:
  Maker(const Toolchain& tools, const std::string& folder)
      : tools_(tools), folder_(folder), scratch_(folder) {}

  void addImportLibrary(const std::string& name, const std::string& dll, const Words& functions) {
    makeImports(dll, functions, {});
    keep(name);
  }

  void addRuntime(const std::string& dll, const Words& functions) {
    makeImports(dll, functions, {"cudaGetErrorName", "cudaGetErrorString"});
    compile("error_text.c", {});
    run({tools_.archiver, "qsD", inScratch("library.a"), inScratch("own.o")});
    // Builds that ask for the static runtime get the DLL too.
    os::writeFile(folder_ + "/libcudart_static.a", os::readFile(inScratch("library.a")).value());
    keep("cudart");
  }

  // Without NVIDIA's archive it is empty, which serves every program that launches no kernels
  // from the device.
  void addDeviceRuntime(const std::string& nvidias) {
    const std::string archive = os::readFile(nvidias).value_or("");
    Words command = {tools_.archiver, "crsD", inScratch("library.a")};
    for (const ArchiveMember& member : membersOf(archive))
      if (compileStandIn(sectionsOf(member.contents.value_or(""))))
        command.push_back(inScratch("own.o"));
    run(command);
    keep("cudadevrt");
  }

 private:
  // The tools get whole paths, since Windows starts no program in a folder with a long one.
  std::string inScratch(const std::string& name) const { return scratch_.path() + "/" + name; }

  bool compileStandIn(const std::vector<Section>& sections) {
    const auto fatbin = std::ranges::find(sections, "__nv_relfatbin", &Section::name);
    const auto name = std::ranges::find(sections, "__nv_module_id", &Section::name);
    if (fatbin == sections.end() || name == sections.end()) return false;
    os::writeFile(inScratch("device_runtime.fatbin"), fatbin->contents);
    const std::string_view module = name->contents.substr(0, name->contents.find('\0'));
    compile("device_runtime.c",
            {"--embed-dir=" + scratch_.path(), "-DMODULE=" + std::string(module)});
    return true;
  }

  // A function that is `wrapped` gets only its __imp_ pointer, which leaves its own name free.
  void makeImports(const std::string& dll, const Words& functions, const Words& wrapped) const {
    std::string definition = "LIBRARY \"" + dll + "\"\nEXPORTS\n";
    for (const std::string& function : functions)
      if (function.find_first_not_of(nameLetters) == std::string::npos)
        definition += function + (contains(wrapped, function) ? " DATA\n" : "\n");
    os::writeFile(inScratch("library.def"), definition);
    run({tools_.lld, "-flavor", "link", "/machine:x64", "/def:" + inScratch("library.def"),
         "/implib:" + inScratch("library.a")});
  }

  void compile(const std::string& source, Words command) const {
    command.insert(command.begin(),
                   {tools_.clang, "--target=" + tools_.target, "-xc", "-std=c23", "-O1", "-c",
                    tools_.overlay + "/windows/reedcc/" + source, "-o", inScratch("own.o")});
    run(command);
  }

  void run(const Words& command) const {
    const os::ProcessResult result = os::runCaptured(command);
    if (!result.succeeded())
      throw Error{.cause = "making an import library failed: " + trim(result.errors),
                  .fix = "check that " + command.front() + " works, and that " + folder_ +
                         " has free space"};
  }

  void keep(const std::string& name) const {
    os::moveFile(inScratch("library.a"), folder_ + "/lib" + name + ".a");
  }

  const Toolchain& tools_;
  const std::string folder_;
  const os::TemporaryFolder scratch_;
};

void fill(const std::string& folder, const Toolchain& tools,
          const std::vector<WindowsLibrary>& libraries, const std::string& deviceRuntime) {
  Maker maker(tools, folder);
  for (const auto& [name, dll, file] : libraries) {
    const Words functions = file.ends_with(".dll") ? dllExports(file) : elfExportedFunctions(file);
    if (name == "cudart")
      maker.addRuntime(dll, functions);
    else
      maker.addImportLibrary(name, dll, functions);
  }
  maker.addImportLibrary("cuda", "nvcuda.dll", driverFunctions(tools.toolkit));
  maker.addDeviceRuntime(deviceRuntime);
}

}  // namespace

std::string importLibraryFolder(const std::string& toolkitRoot) {
  return os::dataFolder() + "/import-libraries/" + hashWords({toolkitRoot}).substr(0, 16);
}

void makeImportLibraries(const Toolchain& tools, const Words& libraryFolders) {
  const Words& dlls = tools.toolkit.runtimeFolders;
  const auto libraries = windowsLibrariesIn(dlls.empty() ? libraryFolders : dlls);
  const std::string deviceRuntime = findDeviceRuntime(libraryFolders);
  // Not the time of the last change, which each hard link to a DLL would move.
  Words sources = {format, deviceRuntime};
  for (const WindowsLibrary& library : libraries) {
    const os::FileStamp stamp = os::stampOf(library.file).value_or(os::FileStamp{});
    append(sources, {library.file, std::to_string(stamp.size), std::to_string(stamp.modified)});
  }
  const std::string folder = importLibraryFolder(tools.toolkit.root);
  const std::string record = folder + "/made-from.txt", expected = join(sources, "\n") + "\n";
  if (os::readFile(record) == expected) return;

  if (tools.lld.empty())
    throw Error{.cause = "the linker lld was not found",
                .fix = "install it beside clang " + os::whereToGet("lld-22")};
  std::error_code ignored;
  if (!os::dataFolder().empty()) fs::create_directories(folder, ignored);
  os::deferInterrupts();
  const os::FileLock lock(folder + "/lock");
  if (!lock.held())
    throw Error{.cause = "cannot keep import libraries in " + folder,
                .fix = "set REEDCC_DATA_DIR to a writable folder"};
  if (os::readFile(record) == expected) return;
  fill(folder, tools, libraries, deviceRuntime);
  os::writeFile(record, expected);
}

}  // namespace reedcc
