// A game that does everything to its world, at random.
#pragma once

#include <vector>

#include "core/random.hpp"
#include "muster/world_steering.hpp"

namespace muster::testing {

class Mischief {
public:
    static constexpr float dt = 0.05f;

    explicit Mischief(std::uint64_t seed);

    World& world() { return world_; }

    /// Now and then spawns, removes, teleports, orders or edits.
    void act();

    /// Opens every door, so that all open ground is joined.
    void open_doors();
    /// Sends every walker to a free spot of its own. Returns them with their goals.
    std::vector<std::pair<AgentId, Vec2>> send_everyone();

    /// Agents that only the game moves. They stand in the outer lanes, and never close one.
    [[nodiscard]] static bool is_scenery(AgentId id) { return id.index < 2; }

private:
    Vec2 any_point();
    Vec2 free_spot(float radius, std::span<const std::pair<AgentId, Vec2>> taken = {});
    AgentId any_walker();
    AgentId other_than(AgentId id);
    Group any_group();

    void spawn();
    void remove();
    void teleport();
    void order(AgentId id);
    void edit();

    Random random_;
    World world_;
    int acts_ = 0;
    std::vector<SteeringId> steerings_;
};

}  // namespace muster::testing
