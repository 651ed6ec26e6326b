// A file of its own, so that a game that only asks a mesh questions does not link the World, and
// one that only has grids does not link the mesh.
#include "muster/world.hpp"

#include "navmesh/mesh_navigator.hpp"

namespace muster {

World::World(const NavMesh& mesh) : World(navmesh::make_navigator(mesh)) {}

}  // namespace muster
