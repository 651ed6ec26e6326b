// Checks on a surface that comes from a file. One that passes may be nonsense, but is safe to use.
#pragma once

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// Of what the source gives.
bool are_polygons_sound(const Surface& surface);
/// Of its gates, passages and nodes, once it is laid out.
bool is_graph_sound(const Surface& surface);
/// Nothing leads into a plot that has no parts, and some plot has one.
bool are_dropped_plots_apart(const Surface& surface);

}  // namespace muster::navmesh
