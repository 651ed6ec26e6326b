// The geometry of a car's way: arcs of one radius, and straight lines.
#pragma once

#include <array>
#include <vector>

#include "crowd/chassis.hpp"

namespace muster {

struct Pose {
    Vec2 at;
    Vec2 facing;  ///< Unit length; for a target, zero if any will do.
};

Pose drive_along(Pose from, Arc arc, float turn_radius);

/// An arc, a straight line and an arc, of which any may have no length.
using Curve = std::array<Arc, 3>;

/// Replaces `curves` with all that lead from one pose to another, in either gear.
void list_curves(Pose from, Pose to, float turn_radius, std::vector<Curve>& curves);

/// In metres forward. `gear` is the one that the car is in, or 0, and becomes the arc's.
float cost_of(Arc arc, float& gear, float turn_radius);

}  // namespace muster
