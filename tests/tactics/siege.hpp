// A squad that comes from one side to surround a target in a World, for tests and the benchmark.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "muster/world.hpp"
#include "muster/world_squads.hpp"

namespace muster::siege {

enum class Motion {
    still,
    walking,   ///< At 1.5 m/s, on a slow curve.
    spinning,  ///< At 180° a second.
};

struct Rules {
    int soldiers = 8;
    Motion motion = Motion::still;
    std::optional<Role> role = {};  ///< Of all. Without it, roles are mixed at random.
    float speed = 4.5f;
    bool chase = false;  ///< They just seek the target.
    float duration = 30;
};

inline constexpr float never = std::numeric_limits<float>::infinity();

struct Outcome {
    float closed_at = never;  ///< When the widest gap first fell under 90°.
    float closed_share = 0;   ///< Of the time since then.
    int swaps = 0;
    float nearest_pass = never;  ///< Of any soldier to the target.
    float clear_share = 0;       ///< Of the time that soldiers spent in their slots.
    int most_tokens = 0;
    int blocked_tokens = 0;  ///< Steps in which a soldier with a blocked line could fire.
    float longest_wait = 0;  ///< Seconds in a slot between tokens.
    int reversals = 0;       ///< Turns of over 90° from one step to the next.
};

/// The widest angle round `target` that is empty.
float widest_gap(Vec2 target, std::span<const Vec2> soldiers);

/// Whether an ally is within the default capsule or cone, worked out apart from the library.
bool ally_in_the_way(Vec2 target, std::span<const Vec2> soldiers, std::size_t shooter);

/// Adds soldiers who stand 20 from `centre`, all on one side.
std::vector<Recruit> muster_squad(World& world, Vec2 centre, const Rules& rules,
                                  std::uint64_t seed);

Outcome play(const Rules& rules, std::uint64_t seed);

}  // namespace muster::siege
