// One look at each neighbour: the soft steering from afar, and the few that are close enough to touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/crowd_step.hpp"

namespace muster {

/// Up to eight close neighbours: bit k stands for slot `first + k`.
struct CloseSlots {
    std::uint32_t first = 0;
    std::uint32_t bits = 0;
};

struct Sensed {
    Vec2 wish;                    ///< The intent, steered round others, as a velocity.
    std::uint32_t close_end = 0;  ///< Its CloseSlots follow those of the agent before, up to here.
};

inline constexpr std::size_t sense_batch = 64;

/// Fills `out[i]` for slot `begin + i`, for at most `sense_batch` slots. `close` gets everyone that
/// the agent could meet in this step, and all others that are near, in an order that does not
/// depend on the lane count.
void sense(const CrowdStep& step, std::size_t begin, std::span<Sensed> out,
           std::vector<CloseSlots>& close);

}  // namespace muster
