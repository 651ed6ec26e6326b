// The shape of a surface's walls: its corners and its bottlenecks.
#pragma once

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// Fills in the plots, the bounds and the grid, after which points can be located.
void lay_out(Surface& surface);
/// Does that, and works out the shape of the walls.
void survey(Surface& surface);

/// Works out the shape of the walls again in the parts of `plots`, which are sorted, for gaps of up
/// to `widest`. The corners that near to them are in `around`.
void resurvey(Surface& surface, std::span<const std::uint32_t> plots,
              std::span<const std::uint32_t> around, float widest);

}  // namespace muster::navmesh
