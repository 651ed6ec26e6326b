// Steering without a World, in 2D or 3D: birds, fish, ships, or bodies that the game moves itself.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "muster/draw.hpp"
#include "muster/execution.hpp"
#include "muster/level.hpp"
#include "muster/steering.hpp"

namespace muster {

enum class Space : std::uint8_t {
    plane,   ///< 2D: x and y.
    volume,  ///< 3D, with y up.
};

struct FlockMemberDef {
    Vec3 position = {};
    Vec3 velocity = {};
    SteeringId steering = {};  ///< With none it coasts, and serves as a target for others.
    Group group = {};
};

/// How a flock is drawn. A volume is seen without perspective, with the origin at (0, 0).
struct FlockView {
    std::uint32_t layers = draw_layer::usual;
    float yaw = 0.5f;    ///< Radians round the y axis.
    float pitch = 0.4f;  ///< Radians above the horizon.

    /// Where a point of a volume lands in the picture, whose y runs down.
    [[nodiscard]] Vec2 project(Vec3 point) const;
};

/// Nothing here is solid: members keep apart, and off walls, only as well as they steer. The same
/// calls give the same bits on every machine.
class Flock final : public SteeringControls {
public:
    explicit Flock(Space space);
    Flock(Flock&& other) noexcept;
    Flock& operator=(Flock&& other) noexcept;
    ~Flock() override;

    Result<> set_execution(const Execution& execution);
    /// The walls of a plane, or null. The level has to outlive its use here.
    Result<> set_level(const Level* level);

    Result<AgentId> add(const FlockMemberDef& def);
    Result<> remove(AgentId id);
    Result<> steer(AgentId agent, SteeringId id) override;
    /// For a game that moves its own bodies: place each, step, then take its velocity or force.
    Result<> place(AgentId id, Vec3 position, Vec3 velocity);

    /// Decides, then moves every member by `dt` seconds.
    Result<> step(float dt);

    [[nodiscard]] Result<Vehicle> vehicle(AgentId id) const;
    [[nodiscard]] std::size_t agent_count() const;
    /// Writes each member at its `AgentId::index`, and needs room for `index_count()` entries.
    Result<> read_vehicles(std::span<Vehicle> out) const;
    [[nodiscard]] std::size_t index_count() const;

    /// Appends regions and obstacles (draw_layer::level), members (agents) and arrows (forces).
    void draw(DrawList& list, const FlockView& view = {}) const;

private:
    struct State;
    [[nodiscard]] steering::Engine& engine() const override;
    [[nodiscard]] Result<> check_alive(AgentId agent) const override;
    std::unique_ptr<State> state_;
};

}  // namespace muster
