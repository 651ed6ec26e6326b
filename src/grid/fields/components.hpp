// Which gates of a portal graph no way can join.
#pragma once

#include <vector>

#include "grid/terrain/cells.hpp"

namespace muster::grid {

struct Gate;
struct PortalGraph;

/// No way leads from one component to another. Within one, only a one-way cell can bar the way.
class Components {
public:
    explicit Components(const PortalGraph& graph);

    [[nodiscard]] int of(const PortalGraph& graph, Gate gate) const;
    /// The columns and rows of the tiles that it lies in.
    [[nodiscard]] CellRect tiles_of(int component) const { return bounds_[component]; }

private:
    std::vector<int> labels_;  ///< For each region, at the index of the gate that names it.
    std::vector<CellRect> bounds_;
};

}  // namespace muster::grid
