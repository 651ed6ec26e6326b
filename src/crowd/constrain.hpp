// The hard stage, which no behaviour can get round.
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
    float share = 0;  ///< How far the agent may move toward a body.
    std::int32_t slot = wall;
};

/// The velocity nearest to `proposed` that meets nothing during the step, whatever the neighbours
/// choose.
Vec2 constrain(const CrowdStep& step, std::size_t slot, Vec2 proposed, float max_speed,
               std::span<const Contact> contacts, std::vector<HalfPlane>& limits);

/// The same for one that can only go along a unit vector: as much of `speed` as meets nothing.
float constrain_along(const CrowdStep& step, std::size_t slot, Vec2 direction, float speed,
                      std::span<const Contact> contacts, std::vector<HalfPlane>& limits);

}  // namespace muster
