// Combining an agent's behaviours into one push.
#pragma once

#include "steering/situation.hpp"

namespace muster::steering {

/// Takes any transition that is due, sets the agent's push, and writes each behaviour's force.
void decide(Situation& situation, std::span<Vec3> forces);

}  // namespace muster::steering
