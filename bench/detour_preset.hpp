// How every benchmark sets DetourCrowd up: at its cheapest, with a query range of 3 m.
#pragma once

#include <DetourCrowd.h>

namespace muster::bench {

/// Gives `crowd` RecastDemo's "Low" avoidance preset, of 11 samples, and returns an agent for it.
inline dtCrowdAgentParams use_cheapest_preset(dtCrowd& crowd, float agent_radius, float max_speed) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = agent_radius;
    agent.height = 2;
    agent.maxAcceleration = 4 * max_speed;
    agent.maxSpeed = max_speed;
    agent.collisionQueryRange = 3;
    agent.pathOptimizationRange = 30 * agent_radius;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    return agent;
}

}  // namespace muster::bench
