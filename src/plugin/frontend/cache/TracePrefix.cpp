// Runs while clang precompiles a file's leading directives. It reads them as if they lay beside
// that file, and writes down everything that the result depends on, so that the driver can tell
// when it is out of date. The trace is a list of zero-ended entries:
//   U<hash> <path>  a user's header    S<hash> <path>  a system header
//   M<path>         looked for in vain X               the result must not be reused
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/FileSystemStatCache.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/xxhash.h>

#include <map>
#include <set>

#include "Interface.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

using namespace clang;

struct Trace {
  struct Header {
    FileEntryRef file;
    bool isSystem;
  };
  std::map<std::string, Header> headers;
  std::set<std::string> missing;
  bool reusable = true;
};

// A header that appears later in one of these places would hide the one that was found.
class MissRecorder final : public FileSystemStatCache {
 public:
  explicit MissRecorder(std::shared_ptr<Trace> trace) : trace_(std::move(trace)) {}

  std::error_code getStat(StringRef path, llvm::vfs::Status& status, bool isFile,
                          std::unique_ptr<llvm::vfs::File>* file,
                          llvm::vfs::FileSystem& files) override {
    const std::error_code error = get(path, status, isFile, file, nullptr, files);
    if (error == std::errc::no_such_file_or_directory) trace_->missing.insert(path.str());
    return error;
  }

 private:
  std::shared_ptr<Trace> trace_;
};

class HeaderRecorder final : public PPCallbacks {
 public:
  HeaderRecorder(std::shared_ptr<Trace> trace, const SourceManager& sources)
      : trace_(std::move(trace)), sources_(sources) {}

  void LexedFileChanged(FileID id, LexedFileChangeReason reason, SrcMgr::CharacteristicKind kind,
                        FileID, SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile && id != sources_.getMainFileID())
      record(sources_.getFileEntryRefForID(id), kind);
  }

  void FileSkipped(const FileEntryRef& file, const Token&,
                   SrcMgr::CharacteristicKind kind) override {
    record(file, kind);
  }

  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef file,
                  SrcMgr::CharacteristicKind kind) override {
    record(file, kind);
  }

  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef,
                      const LexEmbedParametersResult&) override {
    trace_->reusable = false;
  }

  void HasEmbed(SourceLocation, StringRef, bool, OptionalFileEntryRef) override {
    trace_->reusable = false;
  }

  void MacroExpands(const Token& name, const MacroDefinition& macro, SourceRange,
                    const MacroArgs*) override {
    if (macro.getMacroInfo() && macro.getMacroInfo()->isBuiltinMacro() &&
        llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"},
                           name.getIdentifierInfo()->getName()))
      trace_->reusable = false;
  }

 private:
  void record(OptionalFileEntryRef file, SrcMgr::CharacteristicKind kind) {
    if (!file) return;
    const auto entry = trace_->headers.insert({file->getName().str(), {*file, true}}).first;
    entry->second.isSystem &= SrcMgr::isSystem(kind);
  }

  std::shared_ptr<Trace> trace_;
  const SourceManager& sources_;
};

// clang holds some errors back until it knows that the function is emitted, and a precompiled
// header forgets them. Calls across sides and exceptions are not among them here, since
// rules/CrossSpaceCalls.cpp finds those again.
bool holdsErrorsBack(Sema& sema) {
  const Space side = sideOf(sema.getASTContext());
  for (const auto& [function, messages] : sema.DeviceDeferredDiags) {
    if (function->isTemplated() ||
        sema.getSourceManager().isInSystemHeader(function->getLocation()))
      continue;
    const Space space =
        function->hasAttr<CUDAGlobalAttr>() ? Space::Device : orHost(statedSpace(*function));
    if (space != side && space != Space::Both) continue;
    for (const auto& [where, message] : messages) {
      const unsigned id = message.getDiagID();
      if (id != diag::err_ref_bad_target && id != diag::err_cuda_device_exceptions &&
          sema.getDiagnostics().getDiagnosticLevel(id, where) >= DiagnosticsEngine::Warning)
        return true;
    }
  }
  return false;
}

class TraceWriter final : public ASTConsumer {
 public:
  TraceWriter(std::shared_ptr<Trace> trace, CompilerInstance& compiler, std::string path)
      : trace_(std::move(trace)), compiler_(compiler), path_(std::move(path)) {}

  void HandleTranslationUnit(ASTContext&) override {
    std::error_code error;
    llvm::raw_fd_ostream out(path_, error);
    for (const auto& [name, header] : trace_->headers) {
      // The bytes that clang read, since the file may have changed again by now.
      const auto buffer = compiler_.getSourceManager().getMemoryBufferForFileOrNone(header.file);
      out << (header.isSystem ? 'S' : 'U') << (buffer ? llvm::xxh3_64bits(buffer->getBuffer()) : 0)
          << ' ' << name << '\0';
    }
    // clang drops a folder that does not exist from its search before any plugin is asked.
    for (const auto& folder : compiler_.getHeaderSearchOpts().UserEntries)
      if (!llvm::sys::fs::exists(folder.Path)) trace_->missing.insert(folder.Path);
    for (const std::string& name : trace_->missing) out << 'M' << name << '\0';
    if (!trace_->reusable || compiler_.getDiagnostics().hasErrorOccurred() ||
        holdsErrorsBack(compiler_.getSema()))
      out << 'X' << '\0';
  }

 private:
  std::shared_ptr<Trace> trace_;
  CompilerInstance& compiler_;
  std::string path_;
};

// Arguments: where to write the trace, the file that holds the directives, and the name that they
// are to be read under.
class TracePrefix final : public PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }

  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>& words) override {
    arguments_ = words;
    return words.size() == 3;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    auto text = llvm::MemoryBuffer::getFile(arguments_[1]);
    if (!text) return nullptr;
    SourceManager& sources = compiler.getSourceManager();
    const FileEntryRef prefix = compiler.getFileManager().getVirtualFileRef(
        arguments_[2], off_t((*text)->getBufferSize()), 0);
    sources.overrideFileContents(prefix, std::move(*text));
    sources.setMainFileID(sources.createFileID(prefix, {}, SrcMgr::C_User));

    const auto trace = std::make_shared<Trace>();
    compiler.getFileManager().setStatCache(std::make_unique<MissRecorder>(trace));
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<HeaderRecorder>(trace, sources));
    return std::make_unique<TraceWriter>(trace, compiler, arguments_[0]);
  }

  std::vector<std::string> arguments_;
};

const FrontendPluginRegistry::Add<TracePrefix> registerTracePrefix(
    plugin::action::tracePrefix, "record what a precompiled header depends on");

}  // namespace
}  // namespace reedcc
