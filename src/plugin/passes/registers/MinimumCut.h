#pragma once

#include <cstdint>
#include <vector>

namespace reedcc {

// A directed graph, to be cut between its source and its sink at the least cost.
class FlowNetwork {
 public:
  static constexpr unsigned source = 0, sink = 1;
  static constexpr int64_t uncuttable = int64_t{1} << 50;

  unsigned addNode();
  void addEdge(unsigned from, unsigned to, int64_t cost);

  // For each node, whether it stays with the source. Of equal cuts, it is the one nearest to it.
  std::vector<bool> minimumCut();

 private:
  // Its reverse is the edge whose number differs in the lowest bit.
  struct Edge {
    unsigned to;
    int64_t room;
  };

  std::vector<Edge> edges_;
  std::vector<std::vector<unsigned>> leaving_{2};
};

}  // namespace reedcc
