// Where the agents of a block have to look for their neighbours, as one flat list.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/bodies.hpp"

namespace muster {

struct CrowdStep;

template <class T>
using PerAgent = std::array<T, block_slots>;

/// The slots from `from` up to `to`, among which the agent in `slot` has to look.
struct Run {
    std::uint32_t slot;
    std::uint32_t from;
    std::uint32_t to;
};

/// For each slot of a block in turn, lists runs that hold, among others, each body whose edge was
/// within `reach` of its centre when they were sorted. A reach of 0 lists none. `room` grows to
/// hold them.
std::span<const Run> list_runs(const CrowdStep& step, std::size_t begin, std::size_t count,
                               const PerAgent<float>& reach, std::vector<Run>& room);

}  // namespace muster
