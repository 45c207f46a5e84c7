// Everything outside the compiler that a precompiled header depends on, as entries of its trace.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include <map>
#include <set>

namespace reedcc::cache {

/// Writes entries as plugin::trace in Interface.h describes them.
class TraceWriter {
 public:
  explicit TraceWriter(llvm::StringRef path) : out_(path, error_) {}
  ~TraceWriter() { out_.clear_error(); }
  void add(char kind, const llvm::Twine& text) { out_ << kind << text << '\0'; }

 private:
  std::error_code error_;
  llvm::raw_fd_ostream out_;
};

class InputRecorder {
 public:
  explicit InputRecorder(clang::CompilerInstance& compiler);

  /// A macro or directive that has been used, and whose value no trace can vouch for; or empty.
  const std::string& untraceable() const { return untraceable_; }
  void writeFiles(TraceWriter& trace) const;
  /// `defined` names macros of the command line. Those that nothing has read are left out of the
  /// header, so that it serves any other value of theirs.
  void writeMacros(TraceWriter& trace, llvm::ArrayRef<std::string> defined) const;

 private:
  class Misses;
  class Headers;
  struct Header {
    clang::FileEntryRef file;
    bool isSystem;
  };

  clang::CompilerInstance& compiler_;
  std::map<std::string, Header> headers_;
  std::set<std::string> headerNames_, missingFiles_, missingFolders_;
  std::string untraceable_;
  bool commandLineHasWarnings_ = false;
};

}  // namespace reedcc::cache
