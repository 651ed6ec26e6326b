// Attaching off-mesh links to a surface that has been surveyed.
#pragma once

#include <span>

#include "muster/navmesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

Result<> check_links(std::span<const MeshLink> links);
/// Fails if an end is too far from the mesh.
Result<> add_links(Surface& surface, std::span<const MeshLink> links);
void add_link(Surface& surface, Link link, bool two_way);

}  // namespace muster::navmesh
