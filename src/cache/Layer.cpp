#include "cache/Layer.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <unordered_map>

#include "cache/Store.h"
#include "os/Record.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// A second change within the same tick of the file system's clock would leave the stamp as it is.
bool isAtRest(const os::FileStamp& stamp) {
  using namespace std::chrono;
  const nanoseconds changed(stamp.changed);
  const bool wholeSeconds = changed % 1s == 0s;
  return system_clock::now().time_since_epoch() - changed > (wholeSeconds ? 2500ms : 20ms);
}

bool isUnchanged(Layer::File& file, bool& restamped) {
  const auto stamp = os::stampOf(file.path);
  if (!stamp) return false;
  file.identity = stamp->identity;
  if (*stamp == file.stamp) return true;
  const bool atRest = isAtRest(*stamp);
  if (hashFile(file.path) != file.hash) return false;
  if (atRest) file.stamp = *stamp;
  restamped |= atRest;
  return true;
}

// The path that has appeared, or empty.
std::string firstAppeared(Layer::NegativeLookups& lookups, bool& restamped) {
  const auto stamp = os::stampOf(lookups.folder);
  if (!stamp || *stamp == lookups.stamp) return {};
  bool stampSuffices = isAtRest(*stamp);
  for (const std::string& name : lookups.names) {
    const bool isFolder = name.ends_with('/');
    const std::string path = lookups.folder + "/" + name.substr(0, name.size() - isFolder);
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) continue;
    if (isFolder ? os::isFolder(path) : os::readFile(path, 0).has_value()) return path;
    // A dangling link or an unreadable file can change without its folder.
    stampSuffices = false;
  }
  if (stampSuffices) lookups.stamp = *stamp;
  // A build changes its folder all the time, and a few lookups cost less than writing the record.
  constexpr size_t manyLookups = 200;
  restamped |= stampSuffices && lookups.names.size() >= manyLookups;
  return {};
}

// What has changed of that which the layer itself was made from, or empty.
std::string firstChange(Layer& layer, bool& restamped) {
  for (Layer::File& header : layer.headers)
    if (!isUnchanged(header, restamped)) return header.path + " has changed";
  for (Layer::NegativeLookups& lookups : layer.negativeLookups)
    if (const std::string path = firstAppeared(lookups, restamped); !path.empty())
      return path + " has appeared";
  return {};
}

uint64_t aliasesOf(const Layer& top) {
  std::unordered_map<uint64_t, size_t> firstPaths;
  std::string pairs;
  size_t index = 0;
  const auto visit = [&](uint64_t identity) {
    if (const auto [first, isNew] = firstPaths.emplace(identity, ++index); !isNew)
      pairs += std::to_string(index) + "=" + std::to_string(first->second) + " ";
  };
  for (const std::string& folder : top.searchFolders)
    visit(os::stampOf(folder).value_or(os::FileStamp{}).identity);
  for (const Layer* layer = &top; layer; layer = layer->below.get())
    for (const Layer::File& header : layer->headers) visit(header.identity);
  return hashBytes(pairs);
}

// Writing and reading go through one list of the fields, so that they can't drift apart.
class FieldWriter {
 public:
  Words fields;
  void operator()(const std::string& text) { fields.push_back(text); }
  void operator()(const std::vector<uint32_t>& numbers) {
    fields.emplace_back(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size());
  }
  template <class Value>
  void operator()(const Value& value) {
    fields.emplace_back(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class Item>
  void count(const std::vector<Item>& items) {
    (*this)(items.size());
  }
};

class FieldReader {
 public:
  explicit FieldReader(Words fields) : fields_(std::move(fields)) {}
  void operator()(std::string& text) { text = next(); }
  void operator()(std::vector<uint32_t>& numbers) {
    const std::string bytes = next();
    numbers.resize(bytes.size() / 4);
    std::copy_n(bytes.data(), 4 * numbers.size(), reinterpret_cast<char*>(numbers.data()));
  }
  template <class Value>
  void operator()(Value& value) {
    if (const std::string bytes = next(); bytes.size() == sizeof value)
      std::memcpy(&value, bytes.data(), sizeof value);
  }
  template <class Item>
  void count(std::vector<Item>& items) {
    size_t size = 0;
    (*this)(size);
    items.resize(std::min(size, fields_.size()));
  }

 private:
  std::string next() { return next_ < fields_.size() ? std::move(fields_[next_++]) : ""; }

  Words fields_;
  size_t next_ = 0;
};

template <class Visitor>
void visitFields(Visitor& visit, Layer& layer, std::string& keyBelow, std::string& pathBelow) {
  const auto visitEach = [&](auto&... fields) { (visit(fields), ...); };
  const auto visitWords = [&](Words& words) {
    visit.count(words);
    for (std::string& word : words) visit(word);
  };
  const auto visitFile = [&](Layer::File& file) {
    visitEach(file.path, file.isSystem, file.hash, file.stamp);
  };
  visitEach(keyBelow, pathBelow, layer.directiveCount, layer.instantiated,
            layer.pendingInstantiations, layer.verdict, layer.reason, layer.fitCount,
            layer.messages, layer.aliases, layer.identifiers);
  visitFile(layer.precompiled);
  visitWords(layer.headerNames);
  visitWords(layer.searchFolders);
  visitWords(layer.readMacros);
  visit.count(layer.headers);
  for (Layer::File& header : layer.headers) visitFile(header);
  visit.count(layer.negativeLookups);
  for (Layer::NegativeLookups& lookups : layer.negativeLookups) {
    visitEach(lookups.folder, lookups.stamp);
    visitWords(lookups.names);
  }
}

bool write(Layer& layer) {
  std::string keyBelow = layer.below ? layer.below->key : "";
  std::string pathBelow = layer.below ? layer.below->precompiled.path : "";
  FieldWriter writer;
  visitFields(writer, layer, keyBelow, pathBelow);
  return os::tryWriteRecord(store::pathOf(layer.key, "layer"), writer.fields);
}

}  // namespace

uint32_t identifierHash(std::string_view identifier) { return uint32_t(hashBytes(identifier)); }

bool Layer::mentions(const std::string& identifier) const {
  return std::ranges::binary_search(identifiers, identifierHash(identifier));
}

LayerPointer loadLayer(const std::string& key, std::string& change) {
  auto fields = os::readRecord(store::pathOf(key, "layer"));
  if (!fields) return nullptr;
  const auto layer = std::make_shared<Layer>(Layer{.key = key});
  std::string keyBelow, pathBelow;
  FieldReader reader(std::move(*fields));
  visitFields(reader, *layer, keyBelow, pathBelow);

  bool restamped = false;
  change = firstChange(*layer, restamped);
  if (change.empty() && layer->usable() && !isUnchanged(layer->precompiled, restamped))
    change = "the precompiled header is damaged or gone";
  if (change.empty() && !keyBelow.empty()) {
    layer->below = loadLayer(keyBelow, change);
    if (change.empty() && (!layer->below || layer->below->precompiled.path != pathBelow))
      change = "the layer below is gone, or has been made again";
  }
  if (change.empty() && aliasesOf(*layer) != layer->aliases)
    change = "a link to a header or an include folder has changed";
  if (!change.empty()) return nullptr;
  if (restamped) write(*layer);
  store::markUsed(store::pathOf(key, "layer"));
  return layer;
}

std::string saveLayer(Layer& layer) {
  if (layer.usable()) {
    const std::optional<uint64_t> hash = hashFile(layer.precompiled.path);
    if (!hash) return "the precompiled header is gone";
    layer.precompiled.hash = *hash;
  }
  bool restamped = false;
  if (const std::string change = firstChange(layer, restamped); !change.empty()) return change;
  layer.aliases = aliasesOf(layer);
  if (!write(layer)) return "the cache can't be written";
  for (const std::string& path : store::pathsOf(layer.key))
    if (path.ends_with(".pch") && path != layer.precompiled.path) store::remove(path);
  return {};
}

void discardLayer(const Layer& layer) {
  store::remove(store::pathOf(layer.key, "layer"));
  store::remove(layer.precompiled.path);
}

}  // namespace reedcc
