// The jobs that reedcc does itself, each with its arguments. To add one, give it a struct here, a
// place in `Step`, and a `perform` that run/Steps.cpp can see.
#pragma once

#include <variant>

#include "support/Text.h"

namespace reedcc {

// Jobs wait for one another by the files that they read and write.
enum class FieldRole { Input, Output, Setting };

// `fields` calls `visit(name, role, member)` for each member: a string, a list of them, or a bool.
namespace step {

using enum FieldRole;

// The compilations of one file must agree on the layout of what crosses between them.
struct CompareLayouts {
  static constexpr std::string_view name = "compare-layouts";
  std::string host;
  Words devices;  // Each named BASE.ARCHITECTURE.layouts.
  bool mismatchIsError = true;
  bool warn = true;
  std::string stamp;

  void fields(auto&& visit) {
    visit("host", Input, host);
    visit("device", Input, devices);
    visit("mismatch-is-error", Setting, mismatchIsError);
    visit("warn", Setting, warn);
    visit("stamp", Output, stamp);
  }
};

struct Concatenate {
  static constexpr std::string_view name = "concatenate";
  Words inputs;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, inputs);
    visit("output", Output, output);
  }
};

// Rewrites clang's .gcno file for the gcov of GCC 12 and later.
struct ConvertCoverageNotes {
  static constexpr std::string_view name = "convert-coverage-notes";
  std::string input;
  std::string workingFolder;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, input);
    visit("working-folder", Setting, workingFolder);
    visit("output", Output, output);
  }
};

struct CopyIfPresent {
  static constexpr std::string_view name = "copy-if-present";
  std::string input;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, input);
    visit("output", Output, output);
  }
};

// Gives the compilation of a -dlto link its inputs. It reads the device code of `inputs` and of the
// libraries, as far as nvlink has put it on `moduleList`, and parts it in two.
struct CollectBitcode {
  static constexpr std::string_view name = "collect-bitcode";
  Words inputs;
  Words libraries;
  Words folders;
  bool forWindows = false;
  std::string moduleList;
  std::string architecture;
  bool hasBareCode = false;  // Whether the link has cubins or fatbins too, which are on no list.
  std::string clangOptions;  // Response files. The modules that they name lie beside them.
  std::string ptxasOptions;
  std::string rest;  // An archive of all that is not compiled again. In a .lib it stays COFF.

  void fields(auto&& visit) {
    visit("input", Input, inputs);
    visit("library", Setting, libraries);
    visit("folder", Setting, folders);
    visit("for-windows", Setting, forWindows);
    visit("module-list", Input, moduleList);
    visit("architecture", Setting, architecture);
    visit("has-bare-code", Setting, hasBareCode);
    visit("clang-options", Output, clangOptions);
    visit("ptxas-options", Output, ptxasOptions);
    visit("rest", Output, rest);
  }
};

// `bitcode` has a file for each of `architectures`, to be compiled with these options.
struct EmbedBitcode {
  static constexpr std::string_view name = "embed-bitcode";
  std::string object;
  Words bitcode;
  Words architectures;
  Words llvmOptions;
  Words ptxasFlags;
  std::string output;

  void fields(auto&& visit) {
    visit("object", Input, object);
    visit("bitcode", Input, bitcode);
    visit("architecture", Setting, architectures);
    visit("llvm-option", Setting, llvmOptions);
    visit("ptxas-flag", Setting, ptxasFlags);
    visit("output", Output, output);
  }
};

struct EmbedFatbin {
  static constexpr std::string_view name = "embed-fatbin";
  std::string object;
  std::string fatbin;
  std::string output;

  void fields(auto&& visit) {
    visit("object", Input, object);
    visit("fatbin", Input, fatbin);
    visit("output", Output, output);
  }
};

// Makes one rule of the dependency files of a source's compilations.
struct MergeDependencies {
  static constexpr std::string_view name = "merge-dependencies";
  Words inputs;
  std::string target;  // As make is to read it.
  bool phonyTargets = false;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, inputs);
    visit("target", Setting, target);
    visit("phony-targets", Setting, phonyTargets);
    visit("output", Output, output);
  }
};

// Gives PTX a .version and a .target that clang cannot write.
struct RelabelPtx {
  static constexpr std::string_view name = "relabel-ptx";
  std::string input;
  std::string version;
  std::string target;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, input);
    visit("version", Setting, version);
    visit("target", Setting, target);
    visit("output", Output, output);
  }
};

// Compiler caches take the output of -E for all that shapes an object. Only one compilation's text
// is printed, so a digest of the others and of the compiler itself is added to it.
struct SealPreprocessed {
  static constexpr std::string_view name = "seal-preprocessed";
  std::string printed;
  Words others;
  Words programs;
  std::string toolkitVersion;
  Words watchedFiles;  // Only named in line markers, so that ccache's direct mode watches them.
  std::string output;

  void fields(auto&& visit) {
    visit("printed", Input, printed);
    visit("other", Input, others);
    visit("program", Setting, programs);
    visit("toolkit-version", Setting, toolkitVersion);
    visit("watch", Setting, watchedFiles);
    visit("output", Output, output);
  }
};

// nvlink for Linux passes over COFF without a word, so it is given ELF stand-ins that hold only
// the device code of Windows objects and archives.
struct DeviceCodeAsElf {
  static constexpr std::string_view name = "device-code-as-elf";
  std::string input;
  std::string output;

  void fields(auto&& visit) {
    visit("input", Input, input);
    visit("output", Output, output);
  }
};

// The same for a library that -l names. Nothing is written if it has no device code or is not
// there. nvlink for Windows finds only NAME.lib: for such an output the objects stay COFF.
struct LibraryForNvlink {
  static constexpr std::string_view name = "library-for-nvlink";
  std::string library;
  Words folders;
  std::string output;

  void fields(auto&& visit) {
    visit("library", Setting, library);
    visit("folder", Setting, folders);
    visit("output", Output, output);
  }
};

// Windows looks for a program's DLLs beside it, so the toolkit's go beside `destination`.
struct PlaceDlls {
  static constexpr std::string_view name = "place-dlls";
  std::string program;
  Words dllFolders;
  std::string destination;

  void fields(auto&& visit) {
    visit("program", Input, program);
    visit("dll-folder", Setting, dllFolders);
    visit("destination", Setting, destination);
  }
};

}  // namespace step

using Step =
    std::variant<step::CompareLayouts, step::Concatenate, step::ConvertCoverageNotes,
                 step::CopyIfPresent, step::CollectBitcode, step::EmbedBitcode, step::EmbedFatbin,
                 step::MergeDependencies, step::RelabelPtx, step::SealPreprocessed,
                 step::DeviceCodeAsElf, step::LibraryForNvlink, step::PlaceDlls>;

// NAME --FIELD=VALUE…, as `reedcc step` takes them, so that the lines of --dryrun can be run.
Words argumentsOf(Step step);
// The inverse of argumentsOf. Throws Error.
Step parseStep(const Words& arguments);
Words filesOf(Step step, FieldRole role);

}  // namespace reedcc
