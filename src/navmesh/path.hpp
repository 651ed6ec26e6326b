// A whole way as a list of corners, for those who follow it themselves.
#pragma once

#include <vector>

#include "navmesh/surface.hpp"

namespace muster::navmesh {

/// Appends the corners after `from`. False if there is no way, or none of at most `max_length`.
bool find_path(const Surface& surface, Spot from, Spot end, float clearance, float max_length,
               std::vector<Place>& corners);

}  // namespace muster::navmesh
