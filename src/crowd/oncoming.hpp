// A look far down the way, so that two columns have made room for each other by the time they meet.
#pragma once

#include "crowd/crowd_step.hpp"

namespace muster {

/// How much traffic is coming at the body along its line to `aim`, from 0 to 1.
float oncoming_traffic(const CrowdStep& step, std::size_t slot, Vec2 aim);

}  // namespace muster
