// Measures how vehicles move from positions and facings alone, sharing no code with the solver.
#pragma once

#include <cmath>

#include "muster/agent.hpp"

namespace muster::testing {

/// What a vehicle has done in a step that it cannot do; null if nothing.
inline const char* driving_fault(const AgentDef& def, const Agent& before, const Agent& after,
                                 double dt) {
    const Vec2 move = after.position.ground - before.position.ground;
    const double rounding = 2e-7 * (1 + length(after.position.ground));
    const double turn =
        std::abs(std::atan2(cross(before.facing, after.facing), dot(before.facing, after.facing)));
    if (def.turn_rate > 0 && !(turn <= def.turn_rate * dt + 1e-6)) {
        return "turned too fast";
    }
    if (def.turn_radius > 0 && !((turn - 1e-6) * def.turn_radius <= length(move) + rounding)) {
        return "turned too tightly";
    }
    const bool is_vehicle = def.turn_rate > 0 || def.turn_radius > 0;
    return is_vehicle && !(std::abs(cross(after.facing, move)) <= rounding) ? "slipped sideways"
                                                                            : nullptr;
}

}  // namespace muster::testing
