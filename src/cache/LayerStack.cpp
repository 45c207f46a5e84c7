#include "cache/LayerStack.h"

#include <algorithm>
#include <ranges>

#include "cache/LayerMaking.h"
#include "cache/Store.h"
#include "cache/Turn.h"
#include "cache/Worth.h"
#include "os/Process.h"
#include "os/Record.h"

namespace reedcc {
namespace {

// Fewer instantiations than this take less time than loading one more layer.
constexpr size_t manyInstantiations = 40;

bool isUsable(const LayerPointer& layer) { return layer && layer->usable(); }

LayerPointer parsedPart(const LayerPointer& layer) {
  return layer->instantiated ? layer->below : layer;
}

// Only making a layer shows which macros belong in its key.
void fileUnder(const std::string& key, Layer& layer) {
  if (layer.usable() && key != layer.key) {
    const std::string path = store::pathOf(key, os::randomName() + ".pch");
    os::rename(layer.precompiled.path, path);
    layer.precompiled.path = path;
  }
  layer.key = key;
}

// Each of two runs that read the same shows some names to be harmless. Without both proofs, two
// sources with different -D flags would take turns at making the layer again.
void shareProofs(const Layer& earlier, Layer& layer) {
  const auto start = [](const Layer& one) { return one.below ? one.below->directiveCount + 1 : 0; };
  if (earlier.key == layer.key && earlier.verdict == layer.verdict &&
      start(earlier) == start(layer) &&
      std::ranges::is_permutation(earlier.readMacros, layer.readMacros))
    std::erase_if(layer.identifiers, [&](uint32_t hash) {
      return !std::ranges::binary_search(earlier.identifiers, hash);
    });
}

// As in "lines 1 to 3, 7". A range may span lines that hold no directive.
std::string linesOf(const std::vector<Directive>& directives, size_t first, size_t last) {
  std::map<size_t, bool> isMeant;
  for (size_t index = 0; index < directives.size(); ++index)
    isMeant[directives[index].line] = first <= index && index < last;
  Words ranges;
  std::string start;
  for (const auto& [line, meant] : isMeant) {
    if (!meant)
      start.clear();
    else if (start.empty())
      ranges.push_back(start = std::to_string(line));
    else
      ranges.back() = start + " to " + std::to_string(line);
  }
  return (last == first + 1 ? "line " : "lines ") + join(ranges, ", ");
}

}  // namespace

LayerStack::LayerStack(const ClangPass& pass, const Reading& reading, Explanation& explanation)
    : pass_(pass),
      reading_(reading),
      directives_(reading.directives),
      explanation_(explanation),
      keys_(pass, reading) {}

LayerPointer LayerStack::prepare() {
  LayerPointer top = highestExisting();
  if (!top) top = extend(0, /*instantiated=*/false, nullptr);
  if (!top) return nullptr;

  // Each round that finds no layer learns of directives that are unfit, and ends earlier.
  for (size_t known = SIZE_MAX; known != unfit_.size() && !endsAbove(*top).empty();) {
    known = unfit_.size();
    LayerPointer base = parsedPart(top);
    const std::vector<size_t> ends = endsAbove(*base);
    if (ends.empty() || ends.back() <= top->directiveCount) break;
    // The toolkit's headers take the longest, and the next source is likely to want them too.
    for (const size_t shared : {reading_.toolkitCount, longestSharedStart(ends)})
      if (shared > base->directiveCount && shared <= ends.back())
        if (const LayerPointer start = extend(shared, /*instantiated=*/false, base)) base = start;
    if (base->directiveCount == ends.back()) {
      top = base;
      break;
    }
    if (const LayerPointer whole = extend(ends.back(), /*instantiated=*/true, base)) return whole;
    if (base->directiveCount > top->directiveCount) top = base;
  }
  if (top->instantiated || top->pendingInstantiations < manyInstantiations) return top;
  const LayerPointer instantiated = extend(top->directiveCount, /*instantiated=*/true, top);
  return instantiated ? instantiated : top;
}

LayerPointer LayerStack::withoutInstantiations(const Layer& top) {
  const LayerPointer parsed = extend(top.directiveCount, /*instantiated=*/false, top.below);
  return parsed ? parsed : top.below;
}

bool LayerStack::fitsReading(const Layer& top) {
  for (const Layer* layer = &top; layer && reading_.leftOut; layer = layer->below.get()) {
    if (needsOtherReading_ || layer->directiveCount > reading_.libraryCount) continue;
    const std::string own = reading_.leftOut->firstHolding(layer->headerNames);
    if (!own.empty())
      explanation_.add("not shared: the libraries' headers, since they may include " + own);
    needsOtherReading_ = !own.empty() || layer->verdict == Layer::Verdict::Unfit;
  }
  return !needsOtherReading_;
}

LayerPointer LayerStack::highestExisting() {
  for (size_t count = directives_.size() + 1; count-- > 0;) {
    for (const bool instantiated : {true, false}) {
      const LayerPointer layer = find(count, instantiated);
      if (isUsable(layer)) return layer;
      if (layer) noteRefusal(*layer);
    }
  }
  return nullptr;
}

std::vector<size_t> LayerStack::endsAbove(const Layer& layer) const {
  std::vector<size_t> ends =
      worthwhileEnds(directives_, layer, pass_.source, valuesOf(pass_.sharedFlags, {"-I"}));
  std::erase_if(ends, [&](size_t count) { return unfit_.contains(count); });
  return ends;
}

// A start that was seen before, in another file or before an edit, gets a layer of its own.
size_t LayerStack::longestSharedStart(const std::vector<size_t>& ends) const {
  static const std::string thisProcess = os::randomName();
  const Words thisCompile{thisProcess, pass_.source};
  size_t shared = 0;
  for (const size_t count : ends) {
    const std::string marker = store::pathOf(keys_.ofDirectives(count), "seen");
    const auto seenBy = os::readRecord(marker);
    if (!seenBy)
      os::tryWriteRecord(marker, thisCompile);
    else if (*seenBy != thisCompile && count != ends.back())
      shared = count;
  }
  return shared;
}

// The layer asked for, or the nearest thing to it that holds as many directives. Null if none does.
LayerPointer LayerStack::extend(size_t count, bool instantiated, const LayerPointer& below) {
  if (!instantiated && below && below->directiveCount == count) return below;
  const LayerPointer layer = obtain(count, instantiated, below);
  if (!layer || layer->usable()) return layer;
  noteRefusal(*layer);
  if (layer->verdict == Layer::Verdict::NoInstantiation) return extend(count, false, below);
  if (layer->verdict != Layer::Verdict::NoChaining || !below) return nullptr;
  explanation_.add("not put on a lower layer: " + describe(*layer) + ", since " + layer->reason);
  // Such a record is out of the way once the layer has been made on another.
  discardLayer(*layer);
  if (below->below) return extend(count, instantiated, below->below);
  const LayerPointer alone = extend(count, false, nullptr);
  return alone && instantiated && alone->pendingInstantiations >= manyInstantiations
             ? extend(count, true, alone)
             : alone;
}

void LayerStack::noteRefusal(const Layer& refusal) {
  if (refusal.verdict == Layer::Verdict::NoChaining) return;
  const bool isUnfit = refusal.verdict == Layer::Verdict::Unfit;
  for (size_t count = refusal.fitCount + 1; isUnfit && count <= refusal.directiveCount; ++count)
    unfit_.insert(count);
  explanation_.add(isUnfit ? "not precompiled: " + describe(refusal) + ", since " + refusal.reason
                           : "not instantiated ahead: the templates that the headers use, since " +
                                 refusal.reason);
}

LayerPointer LayerStack::find(size_t count, bool instantiated) {
  const std::optional<Words> macroNames = keys_.macrosRead(count);
  if (!macroNames) return nullptr;
  std::string why;
  LayerPointer layer = loadLayer(keys_.ofLayer(count, instantiated, *macroNames), why);
  if (layer) why = keys_.macroMismatch(*layer);
  if (!why.empty())
    whyMissing_[count] = why;
  else if (!layer && !macroNames->empty())
    whyMissing_.emplace(count, "none has these values of " + join(*macroNames, ", "));
  return layer && why.empty() && fitsReading(*layer) ? layer : nullptr;
}

LayerPointer LayerStack::obtain(size_t count, bool instantiated, const LayerPointer& below) {
  const auto currentKey = [&] {
    return keys_.ofLayer(count, instantiated, keys_.macrosRead(count).value_or(Words{}));
  };
  if (LayerPointer existing = find(count, instantiated)) return existing;
  if (needsOtherReading_) return nullptr;
  const Turn turn(currentKey());
  if (LayerPointer existing = find(count, instantiated); existing || needsOtherReading_)
    return existing;

  auto layer = std::make_shared<Layer>(Layer{
      .key = currentKey(), .directiveCount = count, .below = below, .instantiated = instantiated});
  std::string failure = "the cache can't be written, or clang failed";
  madeAny_ |= turn.taken();
  const Words& flags = count <= reading_.libraryCount ? reading_.libraryFlags : pass_.sharedFlags;
  if (turn.taken() &&
      precompile({pass_, flags, directives_, keys_.macros(), turn.progressFile()}, *layer)) {
    keys_.noteMacrosRead(*layer);
    fileUnder(currentKey(), *layer);
    std::string ignored;
    if (const LayerPointer earlier = loadLayer(layer->key, ignored)) shareProofs(*earlier, *layer);
    failure = saveLayer(*layer);
  }
  if (!failure.empty()) {
    store::remove(layer->precompiled.path);
    explanation_.add("not precompiled: " + describe(*layer) + ", since " + failure);
    return nullptr;
  }
  if (layer->usable())
    explanation_.add("made: " + describe(*layer) + ", since " +
                     (whyMissing_.contains(count)
                          ? whyMissing_[count]
                          : "there was none for these flags, includes and tools"));
  return fitsReading(*layer) ? layer : nullptr;
}

std::string LayerStack::describe(const Layer& layer) const {
  const size_t first = layer.below ? layer.below->directiveCount : 0, last = layer.directiveCount;
  Words parts;
  if (!layer.below) parts.emplace_back("the CUDA runtime's headers");
  if (last > first) parts.push_back("the headers of " + linesOf(directives_, first, last));
  if (layer.instantiated && layer.usable())
    parts.emplace_back(parts.empty() ? "the instantiations that the headers ask for"
                                     : "their instantiations");
  return join(parts, " and ");
}

void LayerStack::explainUse(const Layer& top) {
  Words lines;
  for (const Layer* layer = &top; layer; layer = layer->below.get())
    if (!explanation_.has("made: " + describe(*layer) + ","))
      lines.insert(lines.begin(), "reused: " + describe(*layer));
  const auto last = std::ranges::find_if(directives_ | std::views::reverse, &Directive::isInclude);
  if (const auto count = size_t(directives_.rend() - last); count > top.directiveCount)
    lines.push_back("read afresh: the headers of " +
                    linesOf(directives_, top.directiveCount, count) +
                    (unfit_.upper_bound(top.directiveCount) == unfit_.end()
                         ? ", which add too little for a layer"
                         : ""));
  for (const std::string& line : lines) explanation_.add(line);
}

}  // namespace reedcc
