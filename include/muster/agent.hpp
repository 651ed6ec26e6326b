// An agent in a World: how to describe one, and what can be read back.
#pragma once

#include <cstdint>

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
};

enum class Status : std::uint8_t {
    idle,         ///< It has no order.
    moving,       ///< It is under way, or is following an order that has no end.
    arrived,      ///< It reached its goal, or the crowd that stands on its goal.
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
};

/// An agent's status became `arrived`, `unreachable` or `stuck`.
struct Event {
    AgentId agent;
    Status status = Status::arrived;
};

}  // namespace muster
