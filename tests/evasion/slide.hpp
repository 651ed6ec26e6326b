// How a game that moves its own bodies might keep them out of walls.
#pragma once

#include <algorithm>

#include "muster/level.hpp"

namespace muster {

/// Where a disc ends that tries to move by `move`, sliding along what it meets.
inline Vec2 slide(const Level& level, Place from, Vec2 move, float radius) {
    for (int leg = 0; leg < 2 && length(move) > 1e-6f; ++leg) {
        const auto wall = level.sweep(from, unit(move), length(move), radius);
        const Vec2 made = wall ? unit(move) * std::max(wall->distance - 1e-3f, 0.0f) : move;
        from.ground += made;
        move -= made;
        move -= wall ? wall->normal * dot(move, wall->normal) : Vec2{};
    }
    return from.ground;
}

}  // namespace muster
