// Steering a disc along a corridor: round corners, across open ground, and back after a push.
#pragma once

#include "level/navigator.hpp"
#include "navmesh/routing/corridor.hpp"

namespace muster::navmesh {

/// How far a walker has come along a corridor.
struct Progress {
    std::uint32_t leg = 0;  ///< The last one that it was in.
    TurnId turn = 0;        ///< The one that it was heading for.
};

/// The way on from `at`. Leaves `partial` for the caller.
Guidance follow(const Surface& surface, const Corridor& corridor, Spot at, float clearance,
                Progress& progress);

}  // namespace muster::navmesh
