// Agents of a World that surround another agent.
#pragma once

#include <span>
#include <vector>

#include "muster/squad.hpp"
#include "muster/world.hpp"

namespace muster {

struct Recruit {
    AgentId agent = {};
    Role role = Role::assault;
    float health = 1;  ///< From 0 to 1.
};

/// A light handle from World::squads(). All who encircle one target are one squad, and the target
/// names it. A soldier leaves when it is removed or gets another order. The squad ends with its
/// last soldier, or when the target is removed, which leaves the soldiers idle after the next step.
class Squads {
public:
    /// Forms a squad, or reinforces one. For one of its own soldiers, this sets role and health.
    Result<> encircle(std::span<const Recruit> recruits, AgentId target);
    Result<> encircle(AgentId id, AgentId target, Role role = Role::assault);

    /// The target of every squad, in order of id.
    [[nodiscard]] std::vector<AgentId> targets() const;
    /// In the order in which they joined; empty if nobody encircles `target`.
    [[nodiscard]] std::vector<AgentId> soldiers(AgentId target) const;
    /// Whether `id` holds a token, and its line of fire is clear as the agents stand now.
    [[nodiscard]] bool may_fire(AgentId id) const;

    // These fail for an agent that is in no squad.

    /// What was decided in the last step, with the line of fire as it is now.
    [[nodiscard]] Result<SoldierOrder> order(AgentId id) const;
    Result<> set_health(AgentId id, float health);

    // These fail for a target that nobody encircles.

    [[nodiscard]] Result<SquadSettings> settings(AgentId target) const;
    Result<> set_settings(AgentId target, const SquadSettings& settings);

private:
    friend class World;
    explicit Squads(WorldState& state) : state_(&state) {}
    WorldState* state_;
};

}  // namespace muster
