// The game that the files in data/ were saved from. It uses the API of release 1.0 alone.
#pragma once

#include <array>
#include <string>

#include "muster/world.hpp"

namespace muster::testing {

enum class LevelKind : std::uint8_t { grid, navmesh };

/// The agents, by index. Both levels have a yard of 30 m by 20 m at the origin.
enum Cast : std::uint8_t {
    idler,
    walker,     ///< Needs a route.
    messenger,  ///< Follows waypoints once.
    sentry,     ///< Follows them for ever.
    driver,     ///< Has a held facing too.
    statue,     ///< Immovable, and encircled.
    cart,       ///< External, with a move still to make.
    chaser,     ///< Seeks an agent.
    hunter,     ///< Pursues a group.
    evader,     ///< Fears a group and an agent.
    soldier,    ///< Is hurt.
    steered,    ///< Is in its second state, with an input and a target of its own.
    rested,     ///< Has arrived.
    castaway,   ///< Cannot reach its goal.
    jumper,     ///< On a navmesh it is on a link.
    casualty,   ///< Was removed.
    first_of_army,
};
inline constexpr int army_size = 8;

inline constexpr float game_dt = 0.05f;
inline constexpr std::array<Place, 2> message_route{{{6, 18}, {2, 15}}};
inline constexpr std::array<Place, 2> sentry_beat{{{12, 19}, {16, 19}}};
inline constexpr Vec2 cart_stop{28, 2.5f};
inline constexpr Vec2 steered_goal{9, 2};
inline constexpr Place jumper_goal{7, 12};

Place walker_goal(LevelKind kind);
Place army_goal(LevelKind kind);

/// A world that can restore the game.
World blank_world(LevelKind kind);
/// The game as it was saved: searches are under way, and a grid has an edit yet to be taken in.
World saved_game(LevelKind kind);

/// All that a game can read of a world's lasting state, with exact numbers.
std::string describe(World& world);

}  // namespace muster::testing
