// Judges whether a place is on a mesh by Detour's own queries, which share no code with Muster's.
#pragma once

#include <DetourNavMeshQuery.h>

#include <array>

#include "muster/level.hpp"

namespace muster::testing {

class DetourJudge {
public:
    explicit DetourJudge(const dtNavMesh& mesh) { query_.init(&mesh, 16); }

    [[nodiscard]] bool on_mesh(Place place) const {
        const std::array centre{place.ground.x, place.height, place.ground.y};
        const std::array extents{0.01f, 3.0f, 0.01f};
        std::array<dtPolyRef, 64> polygons{};
        int count = 0;
        query_.queryPolygons(centre.data(), extents.data(), &filter_, polygons.data(), &count,
                             polygons.size());
        for (int i = 0; i < count; ++i) {
            std::array<float, 3> nearest{};
            query_.closestPointOnPoly(polygons[i], centre.data(), nearest.data(), nullptr);
            // Rounding can put a point on the border of two polygons just outside both.
            if (length(Vec2{nearest[0], nearest[2]} - place.ground) < 0.001f &&
                std::abs(nearest[1] - place.height) < 1) {
                return true;
            }
        }
        return false;
    }

private:
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

}  // namespace muster::testing
