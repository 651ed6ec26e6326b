// The level of a game that names none.
#pragma once

#include "muster/level.hpp"

namespace muster {

/// `*level`, or for null a flat level without walls.
const Level& or_open_ground(const Level* level);

}  // namespace muster
