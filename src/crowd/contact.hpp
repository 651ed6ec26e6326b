// What one agent is close to in this step, and the two stages that act on it.
#pragma once

#include <span>
#include <vector>

#include "crowd/crowd_step.hpp"
#include "crowd/half_planes.hpp"

namespace muster {

struct Contact {
    static constexpr std::int32_t wall = -1;
    Vec2 normal;  ///< Unit length, toward the other.
    float gap = 0;
    std::int32_t slot = wall;
};

struct Proposal {
    Vec2 velocity;
    Vec2 push;
    std::int32_t rank = 0;
    std::int32_t news = 0;
};

/// Soft, for progress: gives way to higher ranks, slides along walls, and clears overlaps.
Proposal negotiate(const CrowdStep& step, std::size_t slot, Vec2 wish,
                   std::span<const Contact> contacts, std::vector<HalfPlane>& limits);

/// Hard, for safety: the velocity nearest to `proposed` that meets nothing during the step,
/// whatever the neighbours choose.
Vec2 constrain(const CrowdStep& step, std::size_t slot, Vec2 proposed,
               std::span<const Contact> contacts, std::vector<HalfPlane>& limits);

}  // namespace muster
