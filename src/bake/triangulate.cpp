#include "bake/triangulate.hpp"

#include <algorithm>

namespace muster::navmesh {

void add_face(MeshGeometry& geometry, std::vector<std::uint32_t>& corners) {
    const auto index = [&](std::size_t i) { return corners[i % corners.size()]; };
    const auto point = [&](std::size_t i) { return geometry.vertices[index(i)]; };
    Vec3 normal;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += cross(point(i - 1) - point(0), point(i) - point(0));
    }
    const auto turn = [&](Vec3 a, Vec3 b, Vec3 c) { return dot(cross(b - a, c - a), normal); };
    const auto is_ear = [&](Vec3 a, Vec3 b, Vec3 c) {
        return turn(a, b, c) >= 0 && std::ranges::none_of(corners, [&](std::uint32_t corner) {
                   const Vec3 p = geometry.vertices[corner];
                   return turn(c, a, p) >= 0 && turn(a, b, p) > 0 && turn(b, c, p) > 0;
               });
    };
    // Ear clipping. A face that crosses itself runs out of ears, and is then cut up regardless.
    std::size_t misses = 0;
    for (std::size_t i = 0; corners.size() >= 3; i = (i + 1) % corners.size()) {
        if (misses < corners.size()) {
            misses = is_ear(point(i), point(i + 1), point(i + 2)) ? 0 : misses + 1;
        }
        if (misses == 0 || misses >= corners.size()) {
            geometry.indices.insert(geometry.indices.end(), {index(i), index(i + 1), index(i + 2)});
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((i + 1) % corners.size()));
        }
    }
}

}  // namespace muster::navmesh
