#include "frontend/cache/InputRecorder.h"

#include <clang/Basic/FileSystemStatCache.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/xxhash.h>

#include "Interface.h"
#include "frontend/internals/UnsavedState.h"

namespace reedcc::cache {

// A header that appears later in one of these places would hide the one that was found.
class InputRecorder::Misses final : public clang::FileSystemStatCache {
 public:
  explicit Misses(InputRecorder& recorder) : recorder_(recorder) {}

  std::error_code getStat(llvm::StringRef path, llvm::vfs::Status& status, bool isFile,
                          std::unique_ptr<llvm::vfs::File>* file,
                          llvm::vfs::FileSystem& files) override {
    const std::error_code error = get(path, status, isFile, file, nullptr, files);
    if (error) (isFile ? recorder_.missingFiles_ : recorder_.missingFolders_).insert(path.str());
    return error;
  }

 private:
  InputRecorder& recorder_;
};

class InputRecorder::Headers final : public clang::PPCallbacks {
 public:
  using Kind = clang::SrcMgr::CharacteristicKind;

  explicit Headers(InputRecorder& recorder) : recorder_(recorder) {}

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason, Kind kind,
                        clang::FileID previous, clang::SourceLocation) override {
    clang::CompilerInstance& compiler = recorder_.compiler_;
    const clang::SourceManager& sources = compiler.getSourceManager();
    if (previous.isValid() && previous == compiler.getPreprocessor().getPredefinesFileID() &&
        !std::exchange(isPastCommandLine_, true))
      recorder_.commandLineHasWarnings_ = compiler.getDiagnostics().getNumWarnings() > warnings_;
    if (!isPastCommandLine_) warnings_ = compiler.getDiagnostics().getNumWarnings();
    if (reason == LexedFileChangeReason::EnterFile && id != sources.getMainFileID())
      record(sources.getFileEntryRefForID(id), kind);
  }

  void FileSkipped(const clang::FileEntryRef& file, const clang::Token&, Kind kind) override {
    record(file, kind);
  }

  void InclusionDirective(clang::SourceLocation, const clang::Token&, llvm::StringRef name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef, llvm::StringRef,
                          llvm::StringRef, const clang::Module*, bool, Kind) override {
    recorder_.headerNames_.insert(name.str());
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef name, bool,
                  clang::OptionalFileEntryRef file, Kind kind) override {
    recorder_.headerNames_.insert(name.str());
    record(file, kind);
  }

  void EmbedDirective(clang::SourceLocation, llvm::StringRef, bool, clang::OptionalFileEntryRef,
                      const clang::LexEmbedParametersResult&) override {
    recorder_.untraceable_ = "#embed";
  }

  void HasEmbed(clang::SourceLocation, llvm::StringRef, bool,
                clang::OptionalFileEntryRef) override {
    recorder_.untraceable_ = "__has_embed";
  }

  // It compares the dates of files, and has no callback of its own.
  void PragmaDirective(clang::SourceLocation where, clang::PragmaIntroducerKind kind) override {
    if (kind != clang::PIK_HashPragma) return;
    const char* text = recorder_.compiler_.getSourceManager().getCharacterData(where);
    if (llvm::StringRef(text, std::strcspn(text, "\"<\n")).rtrim().ends_with("dependency"))
      recorder_.untraceable_ = "#pragma GCC dependency";
  }

  void MacroExpands(const clang::Token& token, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override {
    if (!macro.getMacroInfo() || !macro.getMacroInfo()->isBuiltinMacro()) return;
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"}, name))
      recorder_.untraceable_ = name;
  }

 private:
  void record(clang::OptionalFileEntryRef file, Kind kind) {
    if (!file) return;
    const auto entry = recorder_.headers_.insert({file->getName().str(), {*file, true}}).first;
    entry->second.isSystem &= clang::SrcMgr::isSystem(kind);
  }

  InputRecorder& recorder_;
  bool isPastCommandLine_ = false;
  unsigned warnings_ = 0;
};

InputRecorder::InputRecorder(clang::CompilerInstance& compiler) : compiler_(compiler) {
  compiler.getFileManager().setStatCache(std::make_unique<Misses>(*this));
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<Headers>(*this));
}

void InputRecorder::writeFiles(TraceWriter& trace) const {
  namespace entry = plugin::trace;
  for (const auto& [name, header] : headers_) {
    // The bytes that clang read, since the file may have changed again by now.
    const auto buffer = compiler_.getSourceManager().getMemoryBufferForFileOrNone(header.file);
    const uint64_t hash = buffer ? llvm::xxh3_64bits(buffer->getBuffer()) : 0;
    trace.add(header.isSystem ? entry::systemHeader : entry::userHeader,
              std::to_string(hash) + " " + name);
  }
  // clang drops missing and repeated folders from its search before any plugin is asked.
  for (const auto& folder : compiler_.getHeaderSearchOpts().UserEntries) {
    const bool exists = compiler_.getFileManager().getOptionalDirectoryRef(folder.Path).has_value();
    trace.add(exists ? entry::searchFolder : entry::missingFolder, folder.Path);
  }
  for (const std::string& name : headerNames_) trace.add(entry::headerName, name);
  for (const std::string& name : missingFiles_) trace.add(entry::missingFile, name);
  for (const std::string& name : missingFolders_) trace.add(entry::missingFolder, name);
}

void InputRecorder::writeMacros(TraceWriter& trace, llvm::ArrayRef<std::string> defined) const {
  clang::Preprocessor& preprocessor = compiler_.getPreprocessor();
  llvm::StringSet<> unread;
  for (const std::string& name : defined) {
    const clang::IdentifierInfo* identifier = preprocessor.getIdentifierInfo(name);
    const clang::MacroDirective* history = preprocessor.getLocalMacroDirectiveHistory(identifier);
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(identifier);
    // Expanding or testing a macro marks it as used, and push_macro as open to redefinition.
    if (commandLineHasWarnings_ || !macro || history->getPrevious() || macro->isUsed() ||
        macro->isAllowRedefinitionsWithoutWarning() || identifier->isPoisoned()) {
      trace.add(plugin::trace::readMacro, name);
    } else {
      unread.insert(name);
      internals::leaveOutMacro(preprocessor, name);
    }
  }
  // The table holds each name that was lexed, pasted or given to a pragma.
  for (const auto& identifier : preprocessor.getIdentifierTable())
    if (!unread.contains(identifier.getKey()))
      trace.add(plugin::trace::identifier, identifier.getKey());
}

}  // namespace reedcc::cache
