// Getting from any point onto the nodes, and from a node to any point. Lengths are in cells.
#pragma once

#include "grid/terrain/sight.hpp"

namespace muster::grid {

/// The open node nearest to `point`, whatever lies between.
std::optional<Cell> nearest_node(const Ground& ground, Vec2 point, float range);

/// The node from which a way starts at `point`, or at which one to `point` ends: the nearest that
/// is close by and in sight, or else the nearest of all.
std::optional<Cell> entry_node(const Ground& ground, Vec2 point);

/// As near to `target` as a disc gets from `from`, going straight and then sliding along walls.
Vec2 slide_toward(const Ground& ground, Vec2 from, Vec2 target, float radius);

/// Where a way ends that leaves the nodes at `last`.
struct Ending {
    Vec2 point;
    bool partial = false;
};
Ending ending_at(const Ground& ground, Cell last, Vec2 goal, float radius);

}  // namespace muster::grid
