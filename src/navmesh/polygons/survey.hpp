// The shape of a surface's walls: its corners and its bottlenecks.
#pragma once

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// Fills in the plots, the bounds and the grid, after which points can be located.
void lay_out(Surface& surface);
/// Does that, and works out the shape of the walls.
void survey(Surface& surface);

/// The tip at a vertex of a surface that has changed, for gaps of up to `widest`. It appends the
/// gates that start there to `gates`, for each polygon that they cross.
Tip survey_tip(const Surface& surface, Spot vertex, float widest,
               std::vector<Lists<Gate>::Entry>& gates);

}  // namespace muster::navmesh
