// The ways to make a NavMesh that need Recast or Detour.
#include "bake/bake.hpp"
#include "bake/import.hpp"
#include "core/check.hpp"
#include "core/float_mode.hpp"

namespace muster {

Result<NavMesh> NavMesh::bake(const MeshGeometry& geometry, const BakeSettings& settings,
                              const MeshRules& rules) {
    const FloatMode mode;
    MUSTER_TRY(navmesh::check_rules(rules));
    return navmesh::bake_detour(geometry, settings).and_then([&](const navmesh::DetourMesh& mesh) {
        return adopt(*mesh, rules);
    });
}

Result<NavMesh> NavMesh::adopt(const dtNavMesh& mesh, const MeshRules& rules) {
    const FloatMode mode;
    MUSTER_TRY(navmesh::check_rules(rules));
    return navmesh::import_surface(mesh, rules).map([](navmesh::Surface&& surface) {
        return NavMesh(std::make_shared<const navmesh::Surface>(std::move(surface)));
    });
}

}  // namespace muster
