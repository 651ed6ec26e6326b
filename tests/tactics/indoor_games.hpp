// A hunt and a raid in a building, for the tests and the benchmark.
#pragma once

#include <functional>

#include "tactics/building.hpp"

namespace muster::indoors {

/// Is called after each step.
using Watcher = std::function<void(World&)>;

inline constexpr float hunt_time = 90;
inline constexpr float raid_time = 60;

/// How many seconds prey of speed 4 lives against three solid chasers of speed 2.5, which seek it.
float hunt(const Building& building, std::uint64_t seed, const Watcher& watcher = {});

enum class Stand : std::uint8_t { passage, room };

struct Raid {
    bool has_way_behind = false;  ///< For a target in a passage: one that keeps 2 m from it.
    int behind = 0;               ///< Soldiers who end on its far side, having gone round.
    float close_time = 0;         ///< Seconds in which any soldier was within 1.5 m of the target.
    int reloads_near_cover = 0;   ///< Samples of a reloading soldier with cover within 4 m.
    int hidden_reloads = 0;       ///< Those of them in which the target did not see it.
    float firing = 0;             ///< Seconds of fire for each second of the second half.
};

/// Eight soldiers of mixed roles start in one room, and encircle a target that stands still.
Raid raid(const Building& building, Stand stand, std::uint64_t seed, const Watcher& watcher = {});

}  // namespace muster::indoors
