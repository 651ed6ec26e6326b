// Which of a group is the nearest to walk to, where there are floors above each other.
#pragma once

#include "world/directors/director.hpp"

namespace muster {

/// `nearest` is the member that is nearest as seen from above, and `before` the last choice. If the
/// first is on another floor, it compares ways from time to time, and otherwise keeps to the
/// second.
AgentId nearest_on_foot(DirectorContext context, AgentId chaser, Group group, AgentId nearest,
                        AgentId before, float dt);

}  // namespace muster
