// The way round the target, so that nobody runs through it to reach the far side.
#pragma once

#include <optional>

#include "tactics/engagement.hpp"

namespace muster::tactics {

struct Lane {
    float radius = 0;  ///< 0 goes straight.
    float side = 0;    ///< 1 goes round from +x toward +y, -1 the other way, and 0 the shorter way.
};

/// The signed angle round the target that is left to go. Both points are offsets from the target.
float angle_to_go(Vec2 from, Vec2 to, Lane lane);

/// The offset from the target to head for: a point along the lane, or `to` on the last stretch.
Vec2 lane_aim(Vec2 from, Vec2 to, Lane lane);

/// The widest lane on which no wall bars a disc's whole way. It keeps to `side` if it can.
std::optional<Lane> find_lane(const Engagement& now, const Place& from, const Place& to,
                              float radius, float side);

}  // namespace muster::tactics
