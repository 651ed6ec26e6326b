// Where the slots would lie on open ground.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "muster/squad.hpp"

namespace muster::tactics {

/// The most slots that one ring holds, however wide it is.
inline constexpr int ring_capacity = 128;

/// How many soldiers have each Role.
using RoleCounts = std::array<int, 4>;

struct Slot {
    Role role = Role::assault;
    float bearing = 0;  ///< Of its ideal place, from the target's front.
    float radius = 0;   ///< Of its ideal place.
    Vec2 offset = {};   ///< Where it has slid to, with +x as the ring's front.
    Place place = {};
    Vec2 velocity = {};
    bool valid = false;
};

/// Replaces `slots` with one for each soldier, or as many as the rings hold.
void lay_out(const RoleCounts& counts, const SquadSettings& settings, std::vector<Slot>& slots);

}  // namespace muster::tactics
