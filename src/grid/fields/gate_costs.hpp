// The coarse part of a tiled field: the cost to the goal from every gate of a portal graph.
#pragma once

#include "grid/fields/portal_graph.hpp"

namespace muster::grid {

/// A way ends in `core`, the patch of exact costs around the goal.
struct GateCosts {
    std::shared_ptr<const PortalGraph> graph;
    std::shared_ptr<const Patch> core;
    std::vector<Cost> costs;

    /// From a tile's portal onward, without crossing that tile.
    [[nodiscard]] Cost beyond(Gate gate) const { return costs[graph->index(graph->twin(gate))]; }
};

/// Fills `gates`, whose graph and core are set. It repairs a copy of `before`, which has the same
/// goals, if there is one. The result is the same either way.
SlicedJob build_gate_costs(GateCosts& gates, const GateCosts* before);

}  // namespace muster::grid
