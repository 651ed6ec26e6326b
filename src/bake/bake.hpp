// From triangles to a Detour mesh, through Recast.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "muster/navmesh.hpp"

namespace muster::navmesh {

using DetourMesh = std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)>;

/// Refuses what is malformed or too large, without allocating. Returns the triangles' bounds.
Result<Box3> check_geometry(const MeshGeometry& geometry, const BakeSettings& settings);

/// Works one tile of `tile_cells` square at a time, which bounds the memory that it takes.
Result<DetourMesh> bake_detour(const MeshGeometry& geometry, const BakeSettings& settings,
                               int tile_cells = 512);

/// The box round the triangle whose indices start at `first`.
Box3 triangle_box(const MeshGeometry& geometry, std::size_t first);

}  // namespace muster::navmesh
