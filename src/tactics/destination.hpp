// Where one soldier should be now: in its slot, a step aside, in cover, or in reserve.
#pragma once

#include <cstddef>

#include "tactics/member.hpp"

namespace muster::tactics {

/// Sets the member's destination, and its order's `slot_position` and `in_slot`. Returns as much of
/// the course as the slot decides. `slot` is null for one who waits `reserve_radius` from the
/// target.
Course choose_destination(const Engagement& now, std::size_t self, Member& member, const Slot* slot,
                          float reserve_radius, float dt);

}  // namespace muster::tactics
