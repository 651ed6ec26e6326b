// The soft stage, for progress: gives way to higher ranks, slides along walls, and clears overlaps.
// It takes a batch of agents at a time, one in each lane.
#pragma once

#include <array>
#include <span>

#include "crowd/crowd_step.hpp"

namespace muster {

template <class T>
using PerLane = std::array<T, max_lanes>;

/// dot(velocity, normal) <= bound is wanted with this weight, against 1 for the wish.
struct SoftLimits {
    PerLane<float> bound;
    PerLane<float> weight;
};

/// One contact of each agent in a batch.
struct ContactRow {
    /// The neighbour, or Contact::wall. An agent that has run out of contacts has its own slot.
    PerLane<std::int32_t> slot;
    // Given for walls, and worked out for bodies.
    PerLane<float> normal_x, normal_y, gap;
    PerLane<float> share;  ///< Contact::share.
    SoftLimits own;
    SoftLimits relayed;
};

struct ContactBatch {
    PerLane<std::int32_t> slots;
    std::span<ContactRow> rows;  ///< Of bodies, and then of walls.
    std::size_t body_rows;

    // What each proposes.
    PerLane<float> vx, vy, push_x, push_y;
    PerLane<std::int32_t> rank, news;
    /// A bit for each agent that has yet to be constrained, or that has someone to wake.
    std::uint32_t delicate;
};

/// The wishes are those that `form_wishes` left.
void negotiate(const CrowdStep& step, ContactBatch& batch);

}  // namespace muster
