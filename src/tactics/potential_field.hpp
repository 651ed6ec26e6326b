// The forces on one soldier.
#pragma once

#include <array>
#include <cstddef>

#include "tactics/engagement.hpp"

namespace muster::tactics {

/// A stretch of wall, taken to be straight until the soldier looks again.
struct Wall {
    Vec2 point;
    Vec2 normal;  ///< Out of the wall; zero for no wall.
};

/// The nearest wall within the obstacle range, then the nearest that faces another way.
using Walls = std::array<Wall, 2>;
Walls feel_walls(const Engagement& now, const Soldier& soldier);

/// Where a soldier is bound.
struct Course {
    Vec2 aim = {};        ///< The point to head for now.
    float remaining = 0;  ///< The length of the whole way.
    Vec2 drift = {};      ///< The velocity of the way's end.
    float angle = 0;      ///< What is left to go round the target, signed.
    float berth = 0;      ///< It backs off if the crowd pushes it nearer to the target than this.
    float swirl = 0;      ///< The tangential force at full strength.
    float caution = 1;    ///< A factor on the pushes from walls and allies.
    float haste = 1;      ///< A factor on the attraction.
};

/// `step`, a move from where soldier `self` stands, clipped to its Voronoi cell among its allies
/// and the target, less its radius. An edge gives way as fast as its ally moves off from `drift`.
Vec2 clip_to_cell(const Engagement& now, std::size_t self, Vec2 step, Vec2 drift);

/// `velocity`, after the field has acted on it for `dt` seconds.
Vec2 follow_field(const Engagement& now, std::size_t self, const Course& course, const Walls& walls,
                  Vec2 velocity, float dt);

float top_speed(const Engagement& now, const Soldier& soldier);

}  // namespace muster::tactics
