// A vehicle makes what it can of the velocity that the crowd grants it, by turning and by moving
// along its facing.
#pragma once

#include "crowd/constrain.hpp"

namespace muster {

/// Points the intent of each vehicle that is in a manoeuvre along it. It follows `form_intents`.
void intend_manoeuvres(const CrowdStep& step, std::size_t begin, std::size_t end);

/// Turns the vehicle, and returns a velocity along its new facing that meets nothing. `push` comes
/// as it was negotiated, and goes back as the way that others should clear.
Vec2 drive_vehicle(const CrowdStep& step, std::size_t slot, Vec2& push, bool is_pushed,
                   std::span<const Contact> contacts, std::vector<HalfPlane>& limits);

}  // namespace muster
