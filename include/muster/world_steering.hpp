// Steering behaviours for the agents of a World.
#pragma once

#include "muster/steering.hpp"
#include "muster/world.hpp"

namespace muster {

/// From World::steering. Behaviours only wish: the crowd still keeps agents apart and out of walls.
class Steering final : public SteeringControls {
public:
    Result<> steer(AgentId agent, SteeringId id) override;

private:
    friend class World;
    explicit Steering(WorldState& state) : state_(&state) {}
    [[nodiscard]] steering::Engine& engine() const override;
    [[nodiscard]] Result<> check_alive(AgentId agent) const override;

    WorldState* state_;
};

}  // namespace muster
