// A grid and its fields as shapes.
#pragma once

#include "grid/fields/field.hpp"
#include "muster/draw.hpp"

namespace muster::grid {

/// Walls, costs and currents, if `options` asks for the level.
void draw_grid(const Grid& grid, DrawList& list, const DrawOptions& options);
/// The field layers that `options` asks for. A large view shows every so many nodes.
void draw_field(const Field& field, DrawList& list, const DrawOptions& options);

}  // namespace muster::grid
