// Moving a vehicle, the same at any step length.
#pragma once

#include "muster/vehicle.hpp"

namespace muster::steering {

/// An acceleration that depends on the velocity: drive - drag × velocity. It is integrated exactly,
/// so one decision can be held for a long step, or for many, without overshooting.
struct Push {
    Vec3 drive;
    float drag = 0;  ///< Per second.
};

struct MotionLimits {
    float speed = 0;
    float accel = 0;
    float turn_rate = 0;
};

/// The mean of e^-t from 0 to `x`: the share of its first acceleration that a push keeps up.
float mean_decay(float x);

/// The part of `v` at right angles to the unit vector `axis`.
inline Vec3 across(Vec3 v, Vec3 axis) {
    return v - axis * dot(v, axis);
}

/// The unit vector `from`, turned by `angle` toward the unit vector `aside` at right angles to it.
Vec3 turned(Vec3 from, Vec3 aside, float angle);

/// Sets `forward`, and carries `up` along.
void point_along(Vehicle& vehicle, Vec3 forward);

/// Returns the acceleration, after clipping.
Vec3 advance(Vehicle& vehicle, const Push& push, const MotionLimits& limits, float dt);

Result<> check_velocity(Vec3 velocity);

}  // namespace muster::steering
