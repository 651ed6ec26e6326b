// What a Flock and a World's steering have in common, so that one panel or loader serves both.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "muster/behaviour.hpp"

namespace muster {

namespace steering {
class Engine;
}

namespace limits {
inline constexpr std::size_t steering_definitions = 65'536;
inline constexpr std::size_t obstacles = 65'536;
inline constexpr std::size_t points_of_interest = 256;
}  // namespace limits

using SteeringId = Id<struct SteeringTag>;

/// Something to avoid and to hide behind. Unlike a wall, it stops nobody.
struct Obstacle {
    Vec3 centre = {};
    float radius = 0;     ///< Metres: a sphere, or in 2D a disc. If it is 0, this is a box.
    Vec3 half_size = {};  ///< Of an axis-aligned box.
};

/// How often agents decide. Between decisions they keep moving, and in a World keep colliding.
struct SteeringSettings {
    int slices = 1;  ///< Each agent decides on one step in this many.
    /// Metres. Each such distance from the nearest point of interest halves how often it decides.
    float detail_distance = 50;
    int detail_levels = 3;   ///< The most halvings.
    bool clustered = false;  ///< Find neighbours with the quadtree/octree. Results are the same.
};

template <>
std::span<const Parameter<SteeringSettings>> parameters<SteeringSettings>();

/// An agent as a behaviour sees it.
struct SeenAgent {
    AgentId id = {};  ///< `{}` for a fixed point.
    Vehicle vehicle = {};
    float radius = 0;  ///< Metres.
};

/// What a game's own behaviour is told.
struct SteeringView {
    SeenAgent self;
    float max_speed = 0;                   ///< Metres a second.
    double time = 0;                       ///< Seconds that this steering has run.
    const Behaviour* behaviour = nullptr;  ///< Its numbers mean what the game likes.
    const SeenAgent* target = nullptr;     ///< Null with nothing there.
    std::span<const SeenAgent> neighbours;
    std::span<const float> inputs;  ///< In the order of the definition's.
};

// Both run on many threads at once. A result that is not finite counts as zero.

/// Returns the change of velocity that it wants: desired velocity minus current velocity.
using CustomBehaviour = std::function<Vec3(const SteeringView&)>;
/// Returns the way to go at a position: length 1 for full speed, and 0 to stop.
using DirectionField = std::function<Vec3(Vec3 position)>;

/// An agent's last decision.
struct SteeringReport {
    SteeringId definition;
    std::uint32_t state = 0;  ///< An index into the definition's `states`.
    Vec3 force;               ///< Newtons, after clipping.
    /// Each behaviour's weighted share, before clipping. It lasts until the next change or step.
    std::span<const Vec3> forces;
};

/// Definitions, and the agents under them. Scene files and the C API call a definition a blend.
class SteeringControls {
public:
    virtual ~SteeringControls() = default;

    Result<SteeringId> define(const SteeringDef& def);
    /// Takes effect at once. Agents keep their states and inputs, by name.
    Result<> redefine(SteeringId id, const SteeringDef& def);
    /// Fails while an agent uses the definition.
    Result<> undefine(SteeringId id);
    [[nodiscard]] Result<SteeringDef> definition(SteeringId id) const;
    [[nodiscard]] std::vector<SteeringId> definitions() const;

    // Add a function before a definition names it; a second of one name replaces the first. A
    // snapshot stores only the name: the world that restores it needs the function already, and
    // goes on bit for bit if the function depends on nothing but its argument.

    Result<> add_behaviour(std::string_view name, CustomBehaviour behaviour);
    Result<> add_field(std::string_view name, DirectionField field);

    /// Puts an agent under a definition, in its first state and with its initial inputs; one that
    /// is under it already carries on. In a World this is an order, and lasts until the next.
    virtual Result<> steer(AgentId agent, SteeringId id) = 0;
    /// What Target::Kind::own means for a steered agent: a point, an agent, or `{}` for nothing.
    Result<> set_target(AgentId agent, const Target& target);
    Result<> set_input(AgentId agent, std::string_view name, float value);
    [[nodiscard]] Result<SteeringReport> report(AgentId agent) const;

    Result<> set_obstacles(std::span<const Obstacle> obstacles);
    [[nodiscard]] std::span<const Obstacle> obstacles() const;
    /// Such as the players or the camera. With none, everyone is at full detail.
    Result<> set_points_of_interest(std::span<const Vec3> points);
    Result<> set_settings(const SteeringSettings& settings);
    [[nodiscard]] const SteeringSettings& settings() const;

protected:
    SteeringControls() = default;
    SteeringControls(const SteeringControls&) = default;
    SteeringControls(SteeringControls&&) = default;
    SteeringControls& operator=(const SteeringControls&) = default;
    SteeringControls& operator=(SteeringControls&&) = default;

private:
    [[nodiscard]] virtual steering::Engine& engine() const = 0;
    [[nodiscard]] virtual Result<> check_alive(AgentId agent) const = 0;
};

}  // namespace muster
