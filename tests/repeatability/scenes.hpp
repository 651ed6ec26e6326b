// Scenes that between them use every system. They need no file and no library function whose
// result could differ between machines.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "muster/world.hpp"

namespace muster::testing {

inline constexpr float scene_dt = 0.05f;
inline constexpr std::uint64_t scene_steps = 160;

struct Scene {
    std::string_view name;
    World (*create)();
    /// What the game does before a step. It keeps no state, so it can go on after a restore.
    void (*direct)(World& world);
    /// A world that has never run, and that can restore this scene's snapshots.
    World (*blank)();
};

std::span<const Scene> scenes();

/// Runs until the world has taken `until` steps. Returns a hash of every state on the way.
std::uint64_t play(const Scene& scene, World& world, std::uint64_t until = scene_steps);
std::uint64_t play(const Scene& scene, const Execution& execution);

/// The same for a Flock in a plane and one in a volume.
std::uint64_t play_flocks(const Execution& execution);

}  // namespace muster::testing
