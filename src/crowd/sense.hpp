// One look at each neighbour: the soft steering from afar, and the few that are close enough to touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/crowd_step.hpp"

namespace muster {

struct Sensed {
    Vec2 sidestep;             ///< Away from coming collisions, as a share of max_speed.
    float side = 0;
    float ahead = 0;
    Vec2 flow;
    float opposition = 0;      ///< How much traffic is coming the other way.
    std::uint32_t contacts_end = 0;  ///< Its contacts follow those of the agent before, up to here.
};

/// Fills `out[i]` for slot `begin + i`. `contacts` gets slots, in an order that does not depend on
/// the lane count: everyone that the agent could meet in this step, and all others that are close.
void sense(const CrowdStep& step, std::size_t begin, std::span<Sensed> out,
           std::vector<std::int32_t>& contacts);

}  // namespace muster
