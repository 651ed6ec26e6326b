// Fits the slots to the level: each can be stood on, can be reached, and sees the target.
#pragma once

#include <span>
#include <vector>

#include "tactics/engagement.hpp"
#include "tactics/layout.hpp"

namespace muster::tactics {

/// Puts each slot on its ideal place or the nearest good one, or marks it invalid. `front` is the
/// unit vector that the ring faces, and `corners` is scratch memory.
void place_slots(const Engagement& now, Vec2 front, std::span<Slot> slots,
                 std::vector<Place>& corners);

/// Moves the slots with the target and the ring's turn. One that would enter a wall or lose sight
/// of the target stays behind until it is placed again.
void carry_slots(const Engagement& now, Vec2 front, float turn_rate, std::span<Slot> slots);

}  // namespace muster::tactics
