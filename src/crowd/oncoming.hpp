// A look far down the way, so that two columns have made room for each other by the time they meet.
#pragma once

#include "crowd/crowd_step.hpp"

namespace muster {

/// Sets `oncoming`, from 0 to 1, for each agent that looks far: the traffic on its line to its aim.
void look_for_oncoming(const CrowdStep& step, std::size_t begin, std::size_t end);

}  // namespace muster
