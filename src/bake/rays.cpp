#include "bake/rays.hpp"

#include "bake/bake.hpp"
#include "navmesh/polygons/facets.hpp"

namespace muster::navmesh {

Rays::Rays(const MeshGeometry& geometry, Box2 area) : geometry_(geometry) {
    const Vec2 size = area.max - area.min;
    const auto count = static_cast<std::uint32_t>(geometry.indices.size() / 3);
    grid_.origin = area.min;
    grid_.cell_size = std::max({2 * std::sqrt(size.x * size.y / static_cast<float>(count)),
                                (size.x + size.y) / 512, 1.0f});
    grid_.width = static_cast<int>(size.x / grid_.cell_size) + 1;
    grid_.height = static_cast<int>(size.y / grid_.cell_size) + 1;
    std::vector<Lists<std::uint32_t>::Entry> entries;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const Box3 box = triangle_box(geometry, std::size_t{3} * triangle);
        if (const Box2 flat{ground_of(box.min), ground_of(box.max)}; touch(flat, area)) {
            grid_.for_cells(flat, [&](std::uint32_t cell) { entries.push_back({cell, triangle}); });
        }
    }
    grid_.cells = {static_cast<std::size_t>(grid_.width * grid_.height), entries};
}

Rays::Hit Rays::cast(Vec3 from, Vec3 to) const {
    constexpr float leeway = 1e-4f;  // Of a triangle, so that no line slips between two.
    const Vec3 line = to - from;
    Hit hit = Hit::nothing;
    float nearest = 1;
    const auto meet = [&](std::uint32_t triangle) {
        // Möller and Trumbore's test.
        const auto corner = [&](int i) {
            return geometry_.vertices[geometry_.indices[3 * triangle + i]];
        };
        const Vec3 to_b = corner(1) - corner(0);
        const Vec3 to_c = corner(2) - corner(0);
        const Vec3 offset = from - corner(0);
        const float facing = dot(to_b, cross(line, to_c));
        if (facing == 0) {
            return;
        }
        const float b = dot(offset, cross(line, to_c)) / facing;
        const float c = dot(line, cross(offset, to_b)) / facing;
        const float along = dot(to_c, cross(offset, to_b)) / facing;
        const float share = along - (facing < 0 ? 0.001f / length(line) : 0);
        if (b >= -leeway && c >= -leeway && b + c <= 1 + leeway && along >= 0 && share < nearest) {
            nearest = share;
            hit = facing > 0 ? Hit::front : Hit::back;
        }
    };
    // A cell's length at a time, until nothing farther on can be nearer.
    const int pieces = static_cast<int>(length(ground_of(line)) / grid_.cell_size) + 1;
    for (int piece = 0; piece < pieces && static_cast<float>(piece) <= nearest * pieces; ++piece) {
        const Vec2 start = ground_of(from + line * (static_cast<float>(piece) / pieces));
        const Vec2 end = ground_of(from + line * (static_cast<float>(piece + 1) / pieces));
        grid_.for_cells(joined({start, start}, {end, end}), [&](std::uint32_t cell) {
            std::ranges::for_each(grid_.cells[cell], meet);
        });
    }
    return hit;
}

}  // namespace muster::navmesh
