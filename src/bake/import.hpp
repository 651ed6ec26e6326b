// From a Detour mesh to a Surface.
#pragma once

#include "muster/navmesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// `rules` have passed check_rules.
Result<Surface> import_surface(const dtNavMesh& mesh, const MeshRules& rules);

}  // namespace muster::navmesh
