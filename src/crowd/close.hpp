// Finds, every step, the few neighbours that are close enough to negotiate with or to touch.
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

/// Lists everyone that each agent of a batch could meet in this step, and the others that are near,
/// in an order that does not depend on the lane count. Those of slot `begin + i` follow those of
/// the slot before, up to `ends[i]`.
void list_close(const CrowdStep& step, std::size_t begin, std::span<std::uint32_t> ends,
                std::vector<CloseSlots>& close);

}  // namespace muster
