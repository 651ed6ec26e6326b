// The crowd's view of a navmesh.
#pragma once

#include <memory>

#include "level/navigator.hpp"
#include "muster/navmesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// How the library's own code gets at a mesh's data.
struct Access {
    static const Surface& surface(const NavMesh& mesh) { return *mesh.surface_; }
    static const std::shared_ptr<const Surface>& shared(const NavMesh& mesh) {
        return mesh.surface_;
    }
    static NavMesh mesh_of(std::shared_ptr<const Surface> surface) {
        return NavMesh(std::move(surface));
    }
    static void show(NavMesh& mesh, std::shared_ptr<const Surface> surface, const Layers& layers) {
        mesh.surface_ = std::move(surface);
        mesh.layers_ = &layers;
    }
};

std::unique_ptr<Navigator> make_navigator(const NavMesh& mesh);

/// Shades the floors by height, from the lowest up.
void draw_surface(const Surface& surface, DrawList& list, const DrawOptions& options);

}  // namespace muster::navmesh
