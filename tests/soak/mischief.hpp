// A game that does everything to its world, at random.
#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "muster/world_steering.hpp"

namespace muster::testing {

class Mischief {
public:
    static constexpr float dt = 0.05f;

    explicit Mischief(std::uint64_t seed);

    World& world() { return world_; }

    /// Now and then spawns, removes, teleports, orders, changes, shoves, reads or edits.
    void act();

    /// Opens every door, so that all open ground is joined.
    void open_doors();
    /// Makes every agent a plain walker again, and sends each to a free spot of its own.
    /// Returns them with their goals.
    std::vector<std::pair<AgentId, Vec2>> send_everyone();

    /// Agents that only the game moves. They stand in the outer lanes, and never close one.
    [[nodiscard]] static bool is_scenery(AgentId id) { return id.index < 2; }

    /// Metres a second that the game may have added to an agent's own speed.
    [[nodiscard]] float added_speed(AgentId id) const;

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
    void order_to_fight(AgentId id);
    void march(AgentId id);
    void change(AgentId id);
    void displace(AgentId id);
    void read(AgentId id);
    void edit();

    Random random_;
    World world_;
    int acts_ = 0;
    std::array<std::pair<float, std::uint64_t>, 64> shoves_{};  ///< By index: how hard, and when.
    std::vector<SteeringId> steerings_;
};

}  // namespace muster::testing
