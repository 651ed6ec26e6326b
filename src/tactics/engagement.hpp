// What a squad decides from in one step.
#pragma once

#include <span>

#include "core/trig.hpp"
#include "muster/squad.hpp"

namespace muster::tactics {

struct Engagement {
    std::span<const Soldier> soldiers;
    const SquadTarget& target;
    const Level& level;
    const SquadSettings& settings;
    float widest = 0;  ///< The greatest radius of a soldier.

    /// From the target to `place`.
    [[nodiscard]] Vec2 offset(const Place& place) const {
        return place.ground - target.position.ground;
    }
};

/// Bodies whose heights differ by more than this are not in each other's way. Metres.
inline constexpr float body_height = 2;

/// Whether a disc can slide straight from `from` to `to`.
inline bool is_free(const Level& level, const Place& from, Vec2 to, float radius) {
    const Vec2 way = to - from.ground;
    return !level.sweep(from, unit(way, Vec2{1, 0}), length(way), radius);
}

/// The same, and it ends on the floor of `to`.
inline bool can_walk(const Level& level, const Place& from, const Place& to, float radius) {
    return is_free(level, from, to.ground, radius) &&
           (from.height == to.height || level.sees(from, to));
}

}  // namespace muster::tactics
