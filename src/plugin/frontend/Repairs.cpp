#include "frontend/Repairs.h"

#include <llvm/ADT/StringSet.h>

#include "Interface.h"
#include "frontend/internals/CompileAgain.h"

namespace reedcc {
namespace {

// One repair may bring the next error to light, as in `pointer + a + b`.
constexpr int mostCompilations = 12;

struct Insertion {
  std::string before;
  std::string after;
};

/// What outlasts a compilation. Places are named by Repairs::nameOfPlace.
struct RepairLog {
  llvm::StringSet<> asked;
  llvm::StringMap<Insertion> insertions;
  llvm::StringMap<std::string> notes;
  /// Where in their files the edited tokens are expanded: a quick test for all others.
  llvm::DenseSet<unsigned> offsets;
  int compilations = 0;
};

RepairLog earlierRepairs;
RepairLog allRepairs;

}  // namespace

Repairs::Repairs(clang::CompilerInstance& compiler, TokenStream& tokens, ErrorFilter& errors)
    : compiler_(compiler), errors_(errors) {
  ++allRepairs.compilations;
  earlierRepairs = allRepairs;
  if (!earlierRepairs.insertions.empty())
    tokens.watchAll([this](TokenWindow& window) { apply(window); });
}

// Source locations differ between compilations, and a macro's token is another in each expansion.
std::string Repairs::nameOfPlace(clang::SourceLocation where) const {
  const clang::SourceManager& sources = compiler_.getSourceManager();
  const clang::SourceLocation spelled = sources.getSpellingLoc(where);
  std::string name = sources.getFilename(spelled).str();
  // What the preprocessor has pasted together lies in no file.
  if (!name.empty()) name += ":" + std::to_string(sources.getFileOffset(spelled));
  if (where.isFileID()) return name;
  return name + " in " + nameOfPlace(sources.getImmediateExpansionRange(where).getBegin());
}

clang::SourceLocation Repairs::original(clang::SourceLocation token) const {
  return originals_.lookup_or(token, token);
}

bool Repairs::ask(const std::string& repair, clang::SourceLocation where) {
  if (allRepairs.compilations >= mostCompilations) return false;
  if (!allRepairs.asked.insert(repair).second) return false;
  isAsked_ = true;
  reachesPrecompiledHeader_ |= compiler_.getSourceManager().isLoadedSourceLocation(where);
  errors_.withholdAll();
  return true;
}

void Repairs::wrap(clang::SourceRange range, llvm::StringRef before, llvm::StringRef after) {
  if (range.isInvalid()) return;
  const clang::SourceLocation first = original(range.getBegin());
  const clang::SourceLocation last = original(range.getEnd());
  if (!ask(before.str() + nameOfPlace(first) + after.str() + nameOfPlace(last), first)) return;
  allRepairs.insertions[nameOfPlace(first)].before.insert(0, before.str() + " ");
  allRepairs.insertions[nameOfPlace(last)].after += " " + after.str();
  for (const clang::SourceLocation token : {first, last})
    allRepairs.offsets.insert(compiler_.getSourceManager().getDecomposedExpansionLoc(token).second);
}

void Repairs::apply(TokenWindow& window) {
  const clang::SourceLocation where = window[0].getLocation();
  if (where.isInvalid() || window[0].isAnnotation() || originals_.contains(where) ||
      !earlierRepairs.offsets.contains(
          compiler_.getSourceManager().getDecomposedExpansionLoc(where).second))
    return;
  const auto found = earlierRepairs.insertions.find(nameOfPlace(where));
  if (found == earlierRepairs.insertions.end()) return;
  std::vector<clang::Token> tokens = window.lex(found->second.before, where);
  tokens.push_back(window[0]);
  llvm::append_range(tokens, window.lex(found->second.after, where));
  for (const clang::Token& token : tokens) originals_[token.getLocation()] = where;
  window.replace(0, 1, tokens);
}

void Repairs::remember(clang::SourceLocation where, const std::string& note) {
  if (ask(nameOfPlace(where), where)) allRepairs.notes[nameOfPlace(where)] = note;
}

std::optional<std::string> Repairs::recall(clang::SourceLocation where) const {
  if (earlierRepairs.notes.empty()) return std::nullopt;
  const auto found = earlierRepairs.notes.find(nameOfPlace(where));
  if (found == earlierRepairs.notes.end()) return std::nullopt;
  return found->second;
}

void Repairs::compileAgainIfAsked() {
  // A header that can't be repaired fails as any other would, and is then left out of the cache.
  const bool isHeader = compiler_.getFrontendOpts().ProgramAction == clang::frontend::GeneratePCH;
  if (!isAsked_ || (reachesPrecompiledHeader_ && isHeader)) return errors_.release();
  if (reachesPrecompiledHeader_) internals::abandon(compiler_, plugin::exitNeedsPlainCompile);
  errors_.discard();
  internals::compileAgain(compiler_);
}

}  // namespace reedcc
