// How agents steer, as plain data. Points are Vec3; on the ground write {x, y}, and on a navmesh
// add the floor's height as z.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "muster/ids.hpp"
#include "muster/vehicle.hpp"

namespace muster {

namespace limits {
inline constexpr std::size_t behaviours = 16;    ///< In one definition.
inline constexpr std::size_t inputs = 8;         ///< In one definition.
inline constexpr std::size_t transitions = 256;  ///< In one definition; states and conditions too.
}  // namespace limits

/// What a behaviour or a condition is about. With nothing there, a behaviour exerts no force.
struct Target {
    enum class Kind : std::uint8_t {
        own,    ///< Whatever `set_target` gave each agent.
        point,  ///< A fixed point.
        agent,  ///< One agent, for as long as it exists.
        group,  ///< The nearest other member of a group.
    };
    Kind kind = Kind::own;
    Vec3 point = {};
    AgentId agent = {};
    Group group = {};
    bool perceived = false;  ///< It counts only while the agent's Perception takes it in.
    Vec3 offset = {};        ///< For offset_pursuit: (forward, side, up) in the target's frame.

    static constexpr Target at(Vec3 where) { return {.kind = Kind::point, .point = where}; }
    static constexpr Target of(AgentId who) { return {.kind = Kind::agent, .agent = who}; }
    static constexpr Target nearest(Group among) { return {.kind = Kind::group, .group = among}; }
    static constexpr Target seen(Group among) {
        return {.kind = Kind::group, .group = among, .perceived = true};
    }
};

/// A membership curve over one input: 1 from `min` to `max`, and falling to 0 over `fade` beyond
/// each. A transition takes a half or more as true.
struct Condition {
    /// "distance" (to `target`; 1e9 with nothing there), "speed", "neighbours" (how many it
    /// perceives), "time" (seconds in this state), or one of the definition's own `inputs`.
    std::string input = "distance";
    Target target = {};
    float min = -1e9f;
    float max = 1e9f;
    float fade = 0;
};

enum class BehaviourKind : std::uint8_t {
    seek,             ///< Runs straight at the target.
    flee,             ///< Runs straight from it, inside the panic distance.
    arrive,           ///< Slows, and stops on it.
    pursue,           ///< Seeks where it is going to be.
    evade,            ///< Flees where it is going to be.
    wander,           ///< Follows a point that drifts on a circle ahead, inside `region`.
    separation,       ///< Keeps its clearance from its neighbours.
    cohesion,         ///< Draws toward their centre.
    alignment,        ///< Matches their velocity.
    avoid_obstacles,  ///< Feels ahead for spheres, boxes and walls.
    contain,          ///< Turns before the edge of `region`.
    follow_path,      ///< Follows `path`, or with none finds a way to the target. Replans at walls.
    follow_field,     ///< Follows the field called `function`, or with none the way to the target.
    offset_pursuit,   ///< Holds the target's `offset`.
    interpose,        ///< Gets between `target` and `other`.
    hide,             ///< Puts an obstacle or a wall between itself and the target.
    follow_leader,    ///< Trails the target, and steps out of its way.
    custom,           ///< The game's own, called `function`.
};

/// The weight that a behaviour has unless it is given another.
constexpr float usual_weight(BehaviourKind kind) {
    switch (kind) {
        case BehaviourKind::separation:
            return 1.5f;
        case BehaviourKind::cohesion:
            return 0.6f;
        case BehaviourKind::avoid_obstacles:
        case BehaviourKind::contain:
            return 3;
        default:
            return 1;
    }
}

/// `uses_parameter` says which of the numbers a kind reads.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::seek;
    Target target = {};
    float weight = usual_weight(kind);
    float pace = 1;              ///< The share of its top speed that it asks for.
    float panic_distance = 10;   ///< Metres. A threat farther off is ignored.
    float slowing_radius = 2;    ///< Metres. A vehicle that needs longer to stop slows sooner.
    float max_prediction = 2;    ///< Seconds of a target's movement to foresee, at most.
    float look_ahead = 0.8f;     ///< Seconds of its own travel to feel ahead.
    float clearance = 0.6f;      ///< Metres to keep free; for a path, how much to cut corners.
    float wander_radius = 1;     ///< Metres.
    float wander_distance = 2;   ///< Metres from the vehicle to the circle's centre.
    float wander_jitter = 0.3f;  ///< Metres that the point may drift in a twentieth of a second.
    bool loop = false;           ///< Whether `path` starts again at its end.
    std::vector<Vec3> path = {};
    Box3 region = {};                  ///< Left empty, it is the level's bounds.
    Target other = {};                 ///< For interpose.
    std::string function = {};         ///< A name given to `add_behaviour` or `add_field`.
    std::vector<Condition> when = {};  ///< Fuzzy: the least of these scales the weight.
    std::string state = {};            ///< State machine: the state it acts in; empty for all.
};

/// Which neighbours an agent flocks with, and which `perceived` targets it knows of.
struct Perception {
    float range = 5;           ///< Metres.
    float angle = 2 * pi;      ///< The cone's whole width in radians; 2 pi is a sphere.
    int max_neighbours = 10;   ///< The nearest are kept. Collision in a World has no such cap.
    bool walls_block = false;  ///< Walls and obstacles hide what is behind them.
    bool own_group = true;     ///< Neighbours are steered agents of its own group, or of any.
};

enum class Arbiter : std::uint8_t {
    weighted,       ///< The weighted sum.
    priority,       ///< In order, each spends from `max_force` until none is left.
    fuzzy,          ///< A sum whose weights follow each behaviour's `when`.
    state_machine,  ///< Only the behaviours of the agent's present state.
};

struct SteeringState {
    std::string name = {};
    Arbiter arbiter = Arbiter::weighted;  ///< Any but state_machine.
};

/// At each decision the first transition whose conditions all hold is taken. One that leads to
/// the present state holds the agent there.
struct Transition {
    std::string from = {};  ///< Empty for any state.
    std::string to = {};
    std::vector<Condition> when = {};
};

/// A number that the game sets for each agent, such as its health.
struct SteeringInput {
    std::string name = {};
    float initial = 0;
};

/// One way to steer, which any number of agents share.
struct SteeringDef {
    std::string name = {};  ///< For panels.
    VehicleSettings vehicle = {};
    Perception perception = {};
    Arbiter arbiter = Arbiter::weighted;
    std::vector<Behaviour> behaviours = {};
    std::vector<SteeringState> states = {};  ///< Agents start in the first.
    std::vector<Transition> transitions = {};
    std::vector<SteeringInput> inputs = {};
};

template <>
std::span<const Parameter<Behaviour>> parameters<Behaviour>();
template <>
std::span<const Parameter<Perception>> parameters<Perception>();
template <>
std::span<const Parameter<Condition>> parameters<Condition>();

/// Whether a kind reads the parameter, or the member such as "target" or "path", of this name.
bool uses_parameter(BehaviourKind kind, std::string_view name);

// Names as scene files spell them, in the order of the enumerators.

std::span<const char* const> behaviour_names();
std::span<const char* const> arbiter_names();
std::span<const char* const> preset_names();

/// A whole definition that roams by itself, such as "assassin", "tank" or "bird". To give another
/// definition its character, copy `vehicle` and `perception`.
Result<SteeringDef> steering_preset(std::string_view name);

}  // namespace muster
