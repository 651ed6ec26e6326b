// Finds, every step, the few neighbours that are close enough to negotiate with or to touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/crowd_step.hpp"

namespace muster {

/// Lists everyone that each agent of a block could meet in this step, and the others that are near,
/// in an order that does not depend on the lane count. The slots go to `close` from entry `listed`,
/// agent after agent, and `counts`, which start at 0, say how many each has. Returns the entry
/// after the last.
std::size_t list_close(const CrowdStep& step, std::size_t begin, std::span<std::uint32_t> counts,
                       std::vector<Run>& runs, std::vector<std::int32_t>& close,
                       std::size_t listed);

}  // namespace muster
