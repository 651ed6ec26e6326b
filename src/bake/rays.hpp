// Lines through a level's triangles.
#pragma once

#include "muster/navmesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

class Rays {
public:
    /// Only the triangles that reach into `area` count.
    Rays(const MeshGeometry& geometry, Box2 area);

    enum class Hit : std::uint8_t { nothing, front, back };
    /// Which face of a triangle the line meets first. Where two lie on each other, the back counts.
    [[nodiscard]] Hit cast(Vec3 from, Vec3 to) const;

private:
    const MeshGeometry& geometry_;
    PolygonGrid grid_;
};

}  // namespace muster::navmesh
