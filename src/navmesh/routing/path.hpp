// A whole way as a list of corners, for those who follow it themselves.
#pragma once

#include <vector>

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// See Level::find_path. `corners` starts empty, and means nothing after a failure.
bool find_path(const Surface& surface, Spot from, Spot end, float clearance, float max_length,
               std::vector<Place>& corners);

}  // namespace muster::navmesh
