// Where the slots would lie on open ground.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "muster/squad.hpp"

namespace muster::tactics {

/// The most slots that one ring holds, however wide it is.
inline constexpr int ring_capacity = 128;

/// How many soldiers have each Role.
using RoleCounts = std::array<int, 4>;

struct Slot {
    enum class Kind : std::uint8_t {
        none,     ///< There is no place for it.
        ideal,    ///< On the ring, with which it moves.
        slid,     ///< At the nearest place that does.
        covered,  ///< Just out of a shadow, in which `hide` lies.
        post,     ///< With no line of fire: a soldier waits there in reserve.
    };

    Role role = Role::assault;
    float bearing = 0;  ///< Of its ideal place, from the target's front.
    float radius = 0;   ///< Of its ideal place.
    Kind kind = Kind::none;
    Vec2 offset = {};  ///< Where it has slid to, with +x as the ring's front.
    Place place = {};
    Place hide = {};
    Vec2 velocity = {};
    std::optional<Vec2> former = {};  ///< While it is being placed: where `rest` was.

    /// Where its soldier is between turns.
    [[nodiscard]] const Place& rest() const { return kind == Kind::covered ? hide : place; }
    [[nodiscard]] bool is_flanking() const {
        return role == Role::assault || role == Role::assassin;
    }
};

/// Replaces `slots` with one for each soldier, or as many as the rings hold.
void lay_out(const RoleCounts& counts, const SquadSettings& settings, std::vector<Slot>& slots);

}  // namespace muster::tactics
