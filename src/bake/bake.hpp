// From triangles to a Detour mesh, through Recast.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "muster/navmesh.hpp"

namespace muster::navmesh {

using DetourMesh = std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)>;

/// The side of the squares that a bake works on, one on each thread. It bounds the memory needed.
inline constexpr int usual_tile_cells = 512;

/// Refuses what is malformed or too large, without allocating. Returns the bounds of the triangles,
/// or of the tile.
Result<Box3> check_geometry(const MeshGeometry& geometry, const BakeSettings& settings,
                            const std::optional<Box2>& tile);

Result<DetourMesh> bake_detour(const MeshGeometry& geometry, const BakeSettings& settings,
                               int tile_cells = usual_tile_cells, const BakeOptions& options = {});

/// The box round the triangle whose indices start at `first`.
Box3 triangle_box(const MeshGeometry& geometry, std::size_t first);

}  // namespace muster::navmesh
