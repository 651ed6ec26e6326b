// A way from node to node, and the corners that are left when it is pulled taut.
#pragma once

#include <vector>

#include "grid/terrain/ground.hpp"

namespace muster::grid {

/// A corner of a way, and the cost from it to the way's end, in cells.
struct Corner {
    Vec2 point;
    float remaining = 0;
};

/// Keeps its memory from one way to the next.
class Way {
public:
    std::vector<Cell> nodes;  ///< Each is a neighbour of the one before.
    std::vector<Corner> corners;

    /// Replaces `corners` with those `nodes`, first and last included, that straight lines cannot
    /// skip. The rest of the way, from the last, costs `beyond`.
    void pull_taut(const Ground& ground, float radius, float beyond = 0);

private:
    std::vector<double> spent_;  ///< Up to each node.
};

}  // namespace muster::grid
