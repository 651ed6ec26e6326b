// The game of tag that the tests and the benchmark play.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "muster/evasion.hpp"
#include "muster/terrain.hpp"

namespace muster::tag {

inline constexpr float prey_speed = 4;
inline constexpr float chaser_speed = 3;
inline constexpr float catch_distance = 0.6f;

enum class Start {
    scattered,  ///< Anywhere at least 6 from the prey.
    ring,       ///< Evenly round the prey, 6 from it: two make a pincer.
};

struct Rules {
    int chasers = 0;  ///< 0 takes from 2 to 6, by the seed.
    Start start = Start::scattered;
    bool leading = false;  ///< The chasers head for where the prey is going to be.
    bool pillars = false;
    float duration = 60;
    float dt = 1.0f / 30;
};

struct Game {
    Rules rules;
    Terrain arena;  ///< 30 × 30.
    Vec2 prey;
    std::vector<Vec2> chasers;
};

struct Outcome {
    float lived = 0;  ///< Seconds.
    bool caught = false;
    int reversals = 0;  ///< Turns of over 90° from one step to the next.
};

/// Gives the prey's wished velocity.
using Policy = std::function<Vec2(Vec2 prey, std::span<const Threat>, const Level&, float dt)>;

Policy flee_nearest();
Policy summed_repulsion();
Policy bare_formula();
Policy evader(const EvasionSettings& settings = {});

Game set_up(const Rules& rules, std::uint64_t seed);

/// With bodies that take on any velocity at once, and slide along walls.
Outcome play(const Game& game, const Policy& policy);
/// With the orders evade, and seek or pursue.
Outcome play_in_world(const Game& game, const EvasionSettings& settings = {});

}  // namespace muster::tag
