// The ground on which an agent's centre is in range of its goal.
#pragma once

#include <algorithm>

#include "level/walls.hpp"

namespace muster {

struct WorldState;

/// A rectangle, which may be a point, and all within `reach` of it. Lengths are in metres.
struct Zone {
    Place centre;
    Vec2 half_size;
    float reach = 0;
    float depth = 0;     ///< How far inside the edge an agent stops.
    float headroom = 0;  ///< A greater difference in height counts toward the distance.

    /// The point of the rectangle that is nearest to `point`.
    [[nodiscard]] Vec2 core(Vec2 point) const {
        const Vec2 offset = point - centre.ground;
        return centre.ground + Vec2{std::clamp(offset.x, -half_size.x, half_size.x),
                                    std::clamp(offset.y, -half_size.y, half_size.y)};
    }
    /// How far a place is outside; at most 0 inside.
    [[nodiscard]] float gap(Place at) const;
    /// The nearest place to stop.
    [[nodiscard]] Place entry(const Walls& walls, Place from) const;
    /// Where a line from outside to inside is `inside` metres past the edge.
    [[nodiscard]] Vec2 crossing(Place from, Place to, float inside = 0) const;
};

/// For an agent whose order has a range.
Zone zone_of(const WorldState& state, std::uint32_t index);

}  // namespace muster
