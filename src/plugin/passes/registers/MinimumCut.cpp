#include "passes/registers/MinimumCut.h"

#include <algorithm>

namespace reedcc {

unsigned FlowNetwork::addNode() {
  leaving_.emplace_back();
  return leaving_.size() - 1;
}

void FlowNetwork::addEdge(unsigned from, unsigned to, int64_t cost) {
  leaving_[from].push_back(edges_.size());
  edges_.push_back({to, cost});
  leaving_[to].push_back(edges_.size());
  edges_.push_back({from, 0});
}

// Edmonds and Karp: fill a shortest path until none is left.
std::vector<bool> FlowNetwork::minimumCut() {
  for (;;) {
    std::vector<bool> reached(leaving_.size());
    std::vector<unsigned> arrival(leaving_.size());
    std::vector<unsigned> queue{source};
    reached[source] = true;
    for (size_t next = 0; next < queue.size() && !reached[sink]; ++next) {
      for (const unsigned edge : leaving_[queue[next]]) {
        const auto& [to, room] = edges_[edge];
        if (room == 0 || reached[to]) continue;
        reached[to] = true;
        arrival[to] = edge;
        queue.push_back(to);
      }
    }
    if (!reached[sink]) return reached;
    int64_t flow = uncuttable;
    for (unsigned node = sink; node != source; node = edges_[arrival[node] ^ 1].to)
      flow = std::min(flow, edges_[arrival[node]].room);
    for (unsigned node = sink; node != source; node = edges_[arrival[node] ^ 1].to) {
      edges_[arrival[node]].room -= flow;
      edges_[arrival[node] ^ 1].room += flow;
    }
  }
}

}  // namespace reedcc
