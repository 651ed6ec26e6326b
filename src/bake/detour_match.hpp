// Whether Detour is the one that this library was compiled for. DT_POLYREF64 changes the layout of
// a mesh but few of Detour's symbols, so a game with the other kind can still link.
#pragma once

#include <DetourNavMesh.h>

#include "muster/error.hpp"

namespace muster::navmesh {

/// Asks the Detour that the linker chose, which may be the game's. Call it before making a mesh.
Result<> check_linked_detour();

/// Looks at a mesh's tiles, through only what is the same in both kinds of Detour.
Result<> check_mesh_layout(const dtNavMesh& mesh);

}  // namespace muster::navmesh
