// A facing that turns smoothly, apart from the movement.
#pragma once

#include "muster/math.hpp"

namespace muster::evasion {

struct Facing {
    Vec2 direction{1, 0};  ///< Unit length.
    float rate = 0;        ///< Radians a second, from +x toward +y.

    /// Turns toward `wanted`, slowing so as to stop on it. A zero vector lets the turn die away.
    void turn(Vec2 wanted, float max_rate, float accel, float dt);
};

}  // namespace muster::evasion
