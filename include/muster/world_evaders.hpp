// Agents of a World that escape from other agents.
#pragma once

#include <vector>

#include "muster/evasion.hpp"
#include "muster/world.hpp"

namespace muster {

/// Whom an evader fears. It never fears itself, and forgets an agent that is removed.
struct ThreatList {
    std::vector<Group> groups = {};  ///< Whoever is in these at the time.
    std::vector<AgentId> agents = {};
};

/// A light handle from World::evaders().
class Evaders {
public:
    /// An order with no end: the agent stands until a threat comes, flees, and stands again.
    Result<> evade(AgentId id, const ThreatList& threats, const EvasionSettings& settings = {});
    Result<> evade(AgentId id, Group threats, const EvasionSettings& settings = {});

    /// How dangerous an agent is to all who fear it: see Threat::weight. It starts at 1.
    Result<> set_threat_weight(AgentId threat, float weight);
    [[nodiscard]] Result<float> threat_weight(AgentId threat) const;

    /// Every agent that has this order, in order of id.
    [[nodiscard]] std::vector<AgentId> agents() const;

    // These fail for an agent that does not have the order.

    /// What it decided in the last step.
    [[nodiscard]] Result<Evasion> evasion(AgentId id) const;
    [[nodiscard]] Result<EvasionSettings> settings(AgentId id) const;
    /// A flight that is under way goes on.
    Result<> set_settings(AgentId id, const EvasionSettings& settings);

private:
    friend class World;
    explicit Evaders(WorldState& state) : state_(&state) {}
    WorldState* state_;
};

}  // namespace muster
