#include "cache/Layer.h"

#include <chrono>
#include <cstring>
#include <map>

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
  if (!stamp || *stamp == file.stamp) return stamp.has_value();
  const bool atRest = isAtRest(*stamp);
  if (hashFile(file.path) != file.hash) return false;
  if (atRest) file.stamp = *stamp;
  restamped |= atRest;
  return true;
}

bool isStillEmpty(Layer::Gap& gap) {
  const auto stamp = os::stampOf(gap.folder);
  if (!stamp || *stamp == gap.stamp) return true;
  const bool atRest = isAtRest(*stamp);
  for (const std::string& name : gap.names)
    if (os::exists(gap.folder + "/" + name)) return false;
  if (atRest) gap.stamp = *stamp;
  return true;
}

bool isCurrent(Layer& layer, bool& restamped) {
  for (Layer::File& header : layer.headers)
    if (!isUnchanged(header, restamped)) return false;
  for (Layer::Gap& gap : layer.gaps)
    if (!isStillEmpty(gap)) return false;
  return !layer.usable() || isUnchanged(layer.precompiled, restamped);
}

// Writing and reading go through one list of the fields, so that they can't drift apart.
class FieldWriter {
 public:
  Words fields;
  void operator()(const std::string& text) { fields.push_back(text); }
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
  void operator()(std::string& text) {
    text = next_ < fields_.size() ? std::move(fields_[next_++]) : "";
  }
  template <class Value>
  void operator()(Value& value) {
    std::string bytes;
    (*this)(bytes);
    if (bytes.size() == sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
  }
  template <class Item>
  void count(std::vector<Item>& items) {
    size_t size = 0;
    (*this)(size);
    items.resize(std::min(size, fields_.size()));
  }

 private:
  Words fields_;
  size_t next_ = 0;
};

template <class Visitor>
void visitFields(Visitor& visit, Layer& layer, std::string& keyBelow, std::string& pathBelow) {
  const auto visitFile = [&](Layer::File& file) {
    visit(file.path);
    visit(file.isSystem);
    visit(file.hash);
    visit(file.stamp);
  };
  visit(keyBelow);
  visit(pathBelow);
  visit(layer.directiveCount);
  visit(layer.messages);
  visitFile(layer.precompiled);
  visit.count(layer.headers);
  for (Layer::File& header : layer.headers) visitFile(header);
  visit.count(layer.gaps);
  for (Layer::Gap& gap : layer.gaps) {
    visit(gap.folder);
    visit(gap.stamp);
    visit.count(gap.names);
    for (std::string& name : gap.names) visit(name);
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

LayerPointer loadLayer(const std::string& key) {
  const std::string path = store::pathOf(key, "layer");
  auto fields = os::readRecord(path);
  if (!fields) return nullptr;
  const auto layer = std::make_shared<Layer>(Layer{.key = key});
  std::string keyBelow, pathBelow;
  FieldReader reader(std::move(*fields));
  visitFields(reader, *layer, keyBelow, pathBelow);

  bool restamped = false;
  if (!isCurrent(*layer, restamped)) return nullptr;
  store::markUsed(path);
  if (!keyBelow.empty()) {
    layer->below = loadLayer(keyBelow);
    if (!layer->below || layer->below->precompiled.path != pathBelow) return nullptr;
  }
  if (restamped) write(*layer);
  return layer;
}

bool readTrace(Layer& layer, const std::string& trace) {
  bool reusable = true;
  std::map<std::string, Words> missing;
  for (const std::string& entry : split(trace, '\0')) {
    if (entry[0] == 'X') {
      reusable = false;
    } else if (entry[0] == 'M') {
      fs::path path = entry.substr(1);
      if (!path.has_filename()) path = path.parent_path();
      missing[path.has_parent_path() ? path.parent_path().string() : "."].push_back(
          path.filename().string());
    } else {
      layer.headers.push_back({.path = entry.substr(entry.find(' ') + 1),
                               .isSystem = entry[0] == 'S',
                               .hash = std::strtoull(entry.c_str() + 1, nullptr, 10)});
    }
  }
  for (auto& [folder, names] : missing) layer.gaps.push_back({folder, std::move(names)});
  return reusable;
}

bool saveLayer(Layer& layer) {
  if (layer.usable()) layer.precompiled.hash = hashFile(layer.precompiled.path).value_or(0);
  bool restamped = false;
  return isCurrent(layer, restamped) && write(layer);
}

}  // namespace reedcc
