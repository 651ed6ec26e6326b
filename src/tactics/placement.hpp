// Fits the slots to the level: each can be stood on, can be reached, and sees the target.
#pragma once

#include <span>

#include "tactics/layout.hpp"
#include "tactics/survey.hpp"

namespace muster::tactics {

/// Puts each slot on its ideal place or the nearest good one, and then beside any cover. One for
/// which there is no room becomes a post. `front` is the unit vector that the ring faces.
void place_slots(Survey& survey, Vec2 front, std::span<Slot> slots);

/// Moves the slots that are on the ring with the target and the ring's turn. One that would enter a
/// wall or lose sight of the target stays behind until it is placed again.
void carry_slots(const Engagement& now, Vec2 front, float turn_rate, std::span<Slot> slots);

}  // namespace muster::tactics
