// The triangles that a mesh was baked from, and lines through them.
#pragma once

#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// Its corners, counter-clockwise as seen from the front.
using Triangle = std::array<Vec3, 3>;

class Solids {
public:
    /// There is at least one triangle. Lines are quick to cast within `area`.
    Solids(std::vector<Triangle> triangles, Box2 area);

    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] Box2 area() const { return area_; }

    enum class Hit : std::uint8_t { nothing, front, back };
    /// Which face of a triangle the line meets first. Where two lie on each other, the back counts.
    [[nodiscard]] Hit cast(Vec3 from, Vec3 to) const;
    /// Whether it meets any.
    [[nodiscard]] bool block(Vec3 from, Vec3 to) const;

private:
    template <class Test>
    bool any_along(Vec3 from, Vec3 to, Test test) const;

    std::vector<Triangle> triangles_;
    Box2 area_;
    PolygonGrid grid_;
};

}  // namespace muster::navmesh
