// Places out of the target's sight, beside places that see it.
#pragma once

#include <optional>
#include <span>

#include "tactics/layout.hpp"
#include "tactics/survey.hpp"

namespace muster::tactics {

struct Cover {
    Place hide;  ///< No part of a body shows there.
    Place peek;  ///< A straight walk from that, and just in sight of the target.
};

/// Whether neither shoulder of a soldier at `place` shows.
bool is_hidden(const Engagement& now, const Place& place);

/// The best that is within the cover range of `slot` on foot, and that leaves room for the other
/// slots' cover. `former` is favoured.
std::optional<Cover> find_cover(Survey& survey, std::span<const Slot> slots, const Slot& slot,
                                std::optional<Vec2> former);

}  // namespace muster::tactics
