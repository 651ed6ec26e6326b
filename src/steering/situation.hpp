// One agent at the moment that it decides: what it is, and what it can find out.
#pragma once

#include <optional>

#include "steering/compiled_def.hpp"
#include "steering/neighbourhood.hpp"
#include "steering/targets.hpp"

namespace muster::steering {

/// Wandering and replanning keep to a clock of their own, whatever the step length.
inline constexpr double ticks_a_second = 20;

/// What all agents read during a step, and none writes.
struct StepContext {
    const Host& host;
    const Surroundings& surroundings;
    const Neighbourhood& neighbourhood;
    const TargetGroups& target_groups;
    const Functions& functions;
    std::span<const SteeredAgent> agents;  ///< Only their bodies may be read.
    double time;
    std::uint32_t tick;
};

/// Working memory, which the decisions of one job take in turn.
struct Scratch {
    Candidates neighbours{};
    std::array<SeenAgent, most_neighbours> seen;
};

class Situation {
public:
    /// `slot` is the agent's in the neighbourhood, if its definition needs neighbours.
    Situation(const StepContext& shared, const CompiledDef& its_def, SteeredAgent& its_agent,
              BehaviourMemory& its_memory, float seconds_held, std::uint32_t slot, Scratch& scratch)
        : context(shared),
          compiled(its_def),
          steered(its_agent),
          memory(its_memory),
          self(its_agent.vehicle),
          horizon(seconds_held),
          slot_(slot),
          scratch_(scratch) {}

    /// `target`, or the agent's own if that is what it stands for.
    [[nodiscard]] Target resolve(const Target& target) const {
        return target.kind == Target::Kind::own ? memory.target() : target;
    }
    [[nodiscard]] std::optional<Body> find(const Target& target) const;
    /// A point as a body.
    [[nodiscard]] Body body_at(Vec3 spot) const;

    std::uint32_t neighbour_count();
    std::span<const SeenAgent> neighbours();
    /// All zero with no neighbours. Only `repulsion` depends on the clearance.
    const FlockSums& flock_sums(float clearance);

    /// A unit vector that differs from agent to agent, for when geometry gives no direction.
    [[nodiscard]] Vec3 own_direction() const;

    const StepContext& context;
    const CompiledDef& compiled;
    SteeredAgent& steered;
    BehaviourMemory& memory;
    const Vehicle& self;
    const float horizon;  ///< Seconds until its next decision.

private:
    [[nodiscard]] Vec3 spot() const { return self.position + Vec3{0, 0, steered.height}; }
    [[nodiscard]] bool perceives(const Body& body) const;

    std::uint32_t slot_;
    Scratch& scratch_;
    bool searched_ = false;
    float summed_clearance_ = 0;
    FlockSums sums_;
};

}  // namespace muster::steering
