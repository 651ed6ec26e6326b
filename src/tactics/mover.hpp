// One soldier's movement for one step.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tactics/member.hpp"

namespace muster::tactics {

/// Who finds and follows the way when a soldier's approach is a path.
enum class Paths : std::uint8_t {
    own,     ///< The squad does, by Level::find_path.
    guided,  ///< The caller does, to Member::destination.
};

/// Sets the member's destination, and its order's velocity, facing, `slot_position`, `in_slot` and
/// `approach`. `slot` is null for a reserve, who waits `reserve_radius` from the target.
void move_member(const Engagement& now, std::size_t self, Member& member, const Slot* slot,
                 float reserve_radius, Paths paths, float dt);

}  // namespace muster::tactics
