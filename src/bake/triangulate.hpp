// Cutting a face, which may be concave, into triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "muster/navmesh.hpp"

namespace muster::navmesh {

/// Adds a face of three or more of the geometry's vertices, and uses up `corners`.
void add_face(MeshGeometry& geometry, std::vector<std::uint32_t>& corners);

}  // namespace muster::navmesh
