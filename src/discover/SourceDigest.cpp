#include "discover/SourceDigest.h"

#include <set>

#include "options/ArgumentReader.h"
#include "os/Files.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

Words projectIncludeFolders(const Request& request) {
  Words folders = request.includeFolders;
  for (const std::string& folder : request.systemIncludeFolders)
    if (fs::path(folder).is_relative()) folders.push_back(folder);
  for (const Words* flags : {&request.hostFlags, &request.clangFlags})
    for (size_t at = 0; at < flags->size(); ++at)
      for (const std::string_view name : {"-I", "-iquote"}) {
        const std::string& flag = (*flags)[at];
        if (flag == name && at + 1 < flags->size()) folders.push_back((*flags)[at + 1]);
        if (flag != name && flag.starts_with(name)) folders.push_back(flag.substr(name.size()));
      }
  return folders;
}

class HeaderWalk {
 public:
  explicit HeaderWalk(const Request& request) : folders_(projectIncludeFolders(request)) {}

  void add(const std::string& file) {
    if (seen_.insert(os::realPath(file)).second) files_.push_back(file);
  }

  // `besides` is searched first, unless it is empty.
  void addHeader(const std::string& name, const std::string& besides) {
    if (!searched_.emplace(name, besides).second) return;
    const auto addFrom = [&](const std::string& folder) {
      const std::string path = (fs::path(folder) / name).generic_string();
      if (!os::isFile(path)) return false;
      add(path);
      return true;
    };
    if (besides.empty() || !addFrom(besides)) (void)std::ranges::any_of(folders_, addFrom);
  }

  // The directive is an #include, or defines a macro that one may use.
  void follow(std::string_view directive, const std::string& includer) {
    const size_t open = directive.find_first_of("\"<");
    if (open == directive.npos) return;
    const bool quoted = directive[open] == '"';
    const size_t close = directive.find(quoted ? '"' : '>', open + 1);
    if (close == directive.npos) return;
    const std::string name(directive.substr(open + 1, close - open - 1));
    if (trim(directive.substr(1)).starts_with("include") || isHeaderName(name))
      addHeader(name, quoted ? ("." / fs::path(includer).parent_path()).generic_string() : "");
  }

  std::string digest() {
    Words hashes;
    for (size_t index = 0; index < files_.size(); ++index) {
      const std::string file = files_[index], text = os::readFile(file).value_or("");
      hashes.push_back(std::to_string(hashBytes(text)));
      for (size_t at = text.find('#'); at != text.npos; at = text.find('#', at)) {
        const size_t end = std::min(text.find('\n', at), text.size());
        follow(std::string_view(text).substr(at, end - at), file);
        at = end;
      }
    }
    return hashWords(hashes);
  }

 private:
  const Words folders_;
  Words files_;
  std::set<std::string> seen_;
  std::set<std::pair<std::string, std::string>> searched_;
};

}  // namespace

std::string sourceDigest(const std::string& source, const Request& request) {
  HeaderWalk walk(request);
  walk.add(source);
  for (const std::string& header : request.preincludes) walk.addHeader(header, ".");
  for (const std::string& flag : request.macroFlags) walk.follow(flag, source);
  return walk.digest();
}

}  // namespace reedcc
