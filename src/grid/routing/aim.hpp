// Turns the next stretch of a way into one straight move. Lengths are in cells.
#pragma once

#include <span>

#include "grid/routing/way.hpp"
#include "grid/terrain/sight.hpp"

namespace muster::grid {

/// Whether the walker can go straight to `to`, at no more cost than by way of `first`.
bool can_skip(const Sight& sight, const Corner& first, const Corner& to);

struct Aim {
    Vec2 point;
    Corner seen;  ///< The farthest point of the way that was found in reach.
};

/// As far along `way` as the walker can go in a straight line, or the tangent round the wall corner
/// that hides the rest. The walker can reach the first of `way`, if it can reach any.
Aim aim_along(const Sight& sight, float radius, std::span<const Corner> way);

}  // namespace muster::grid
