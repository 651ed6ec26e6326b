// Ways round immovable agents, which the level's own guidance knows nothing of.
#pragma once

#include <optional>

#include "crowd/crowd_step.hpp"

namespace muster {

struct WayRound {
    Vec2 corner;       ///< Walk here first.
    float beyond = 0;  ///< The length from there to the aim.
};

/// Nothing if no immovable agent nearby is between the body and `aim`, or if there is no way round.
std::optional<WayRound> find_way_round(const CrowdStep& step, std::size_t slot, Vec2 aim);

}  // namespace muster
