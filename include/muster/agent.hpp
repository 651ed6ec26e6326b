// An agent in a World: how to describe one, and what can be read back.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "muster/ids.hpp"
#include "muster/level.hpp"

namespace muster {

enum class Mobility : std::uint8_t {
    walker,     ///< Muster moves it. Without an order it makes way, then returns to its place.
    immovable,  ///< Nothing moves it, and the others go round.
    external,   ///< The game moves it with World::place, and the others do all the avoiding.
};

struct AgentDef {
    Place position = {};
    float radius = 0.4f;  ///< Metres.
    float max_speed = 3;  ///< Metres a second.
    float max_accel = 0;  ///< Metres a second squared; 0 means 4 × max_speed. Contact overrides it.
    int priority = 0;     ///< From -8 to 8. Of two that are under way, the lower gives way.
    Mobility mobility = Mobility::walker;
    bool solid = true;  ///< False passes through agents, though never through walls.
    /// Two solid agents collide if they have a layer bit in common.
    std::uint32_t layers = 1;
    Group group = {};
    /// Which ground it may use, and at what cost: an index into the level's movement classes.
    std::uint8_t movement_class = 0;
    /// Agents of two different teams, neither of them 0, are enemies, and do not make way.
    std::uint8_t team = 0;
    /// It crosses walls, keeps the height that it is put at, and collides only with other flyers.
    bool flies = false;
    std::uint64_t user_data = 0;  ///< The game's own.
    Vec2 facing = {};             ///< At the start; zero means +x.
    // Either of these makes it a vehicle, which moves only along its facing. 0 means no limit.
    float turn_rate = 0;    ///< Radians a second.
    float turn_radius = 0;  ///< Metres. With one it cannot turn on the spot.
};

enum class Status : std::uint8_t {
    idle,         ///< It has no order, or holds its ground.
    moving,       ///< It is under way, or is following an order that has no end.
    arrived,      ///< It reached its goal or the crowd that stands there, or is in range.
    unreachable,  ///< No way leads to its goal. It goes to the nearest place that it can reach.
    stuck,        ///< Other agents have held it up for some time. It keeps trying.
};

/// An agent as it is now.
struct Agent {
    Place position;
    Vec2 velocity;        ///< Metres a second.
    Vec2 facing;          ///< Unit length.
    float radius = 0;     ///< Metres.
    float max_speed = 0;  ///< Metres a second.
    float max_accel = 0;  ///< Metres a second squared.
    Group group = {};
    Status status = Status::idle;
    std::uint8_t team = 0;
    bool away = false;  ///< See World::put_away.
    /// Metres a second: how it would like to move, given its way and its neighbours.
    Vec2 wished_velocity = {};
    std::uint64_t user_data = 0;
};

/// What an agent has been told to do.
struct AgentOrder {
    /// Each is named after the call that gives it.
    enum class Kind : std::uint8_t {
        none,
        hold,
        move_to,
        follow_route,
        drive,
        seek,
        pursue,
        steer,
        evade,
        encircle,
        march,
    };
    Kind kind = Kind::none;
    /// Its goal, its next waypoint, or where its target is; without one, the place that it keeps,
    /// alone or in its formation.
    Place goal = {};
    AgentId target = {};               ///< Whom it chases or encircles now.
    std::optional<float> within = {};  ///< Metres, for an order with a range.
    Vec2 half_size = {};               ///< Of a goal that is a rectangle.
    Vec2 velocity = {};                ///< Of `drive`.
    std::uint32_t waypoint = 0;        ///< How many of its route's it has passed in this lap.
    Vec2 end_facing = {};              ///< Zero if it has none.
};

/// Which agents a query finds: those that pass every test that is set.
struct AgentFilter {
    std::optional<Group> group = {};
    std::optional<std::uint8_t> team = {};
    std::optional<std::uint8_t> enemies_of = {};  ///< A team.
    float min_height = -std::numeric_limits<float>::infinity();
    float max_height = std::numeric_limits<float>::infinity();
};

struct AgentHit {
    AgentId agent;
    float distance = 0;  ///< Metres to its body, from the query's centre or along its ray.
};

/// An agent's status became `arrived`, `unreachable` or `stuck`; or it was in range, and is
/// `moving` again.
struct Event {
    AgentId agent;
    Status status = Status::arrived;
};

}  // namespace muster
