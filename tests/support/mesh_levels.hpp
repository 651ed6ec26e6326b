// Small levels, built from slabs and blocks.
#pragma once

#include <array>
#include <stdexcept>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "muster/navmesh.hpp"
#include "muster/terrain.hpp"
#include "support/must.hpp"

namespace muster::testing {

/// Four corners, counter-clockwise from above.
inline void add_quad(MeshGeometry& geometry, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    geometry.vertices.insert(geometry.vertices.end(), {a, b, c, d});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
        geometry.indices.push_back(first + corner);
    }
}

/// Ground that rises along x from `low` to `high`.
inline void add_ramp(MeshGeometry& geometry, Box2 box, float low, float high) {
    add_quad(geometry, {box.min.x, low, box.min.y}, {box.min.x, low, box.max.y},
             {box.max.x, high, box.max.y}, {box.max.x, high, box.min.y});
}

inline MeshGeometry slabs(std::initializer_list<Box2> boxes) {
    MeshGeometry geometry;
    for (const Box2 box : boxes) {
        add_ramp(geometry, box, 0, 0);
    }
    return geometry;
}

/// A thin wall, 3 m high.
inline void add_wall(MeshGeometry& geometry, Vec2 a, Vec2 b) {
    add_quad(geometry, {a.x, 0, a.y}, {a.x, 3, a.y}, {b.x, 3, b.y}, {b.x, 0, b.y});
}

/// A solid, with its six faces turned outward.
inline void add_solid(MeshGeometry& geometry, Box3 box) {
    const auto corner = [&](int bits) {
        return Vec3{(bits & 1) != 0 ? box.max.x : box.min.x,
                    (bits & 2) != 0 ? box.max.y : box.min.y,
                    (bits & 4) != 0 ? box.max.z : box.min.z};
    };
    for (const auto& [a, b, c, d] : {std::array{2, 6, 7, 3},
                                     {0, 1, 5, 4},
                                     {0, 4, 6, 2},
                                     {1, 3, 7, 5},
                                     {0, 2, 3, 1},
                                     {4, 5, 7, 6}}) {
        add_quad(geometry, corner(a), corner(b), corner(c), corner(d));
    }
}

/// A square with a house in each 20 m of it.
inline MeshGeometry town(float side) {
    MeshGeometry geometry = slabs({{{0, 0}, {side, side}}});
    Random random(1);
    const int blocks = static_cast<int>(side / 20);
    for (int block = 0; block < blocks * blocks; ++block) {
        const int row = block / blocks;
        const Vec3 corner{20.0f * (block % blocks) + random.between(2, 6), 0,
                          20.0f * row + random.between(2, 6)};
        add_solid(geometry,
                  {corner, corner + Vec3{random.between(4, 12), 5, random.between(4, 12)}});
    }
    return geometry;
}

inline NavMesh baked(const MeshGeometry& geometry, const MeshRules& rules = {}) {
    const auto mesh = NavMesh::bake(geometry, {}, rules);
    if (!mesh) {
        throw std::runtime_error(mesh.error().message);
    }
    return *mesh;
}

/// An aisle has to be a few cells wide.
inline float mesh_cell_for(const Terrain& terrain) {
    return terrain.cell_size() / (terrain.width() * terrain.height() < 6000 ? 10 : 4);
}

/// The same ground as a grid's, for bodies of `radius` or more.
inline NavMesh mesh_like(const Terrain& terrain, float radius) {
    const float size = terrain.cell_size();
    // The edge of a floor loses a cell, which is added below.
    const float cell = mesh_cell_for(terrain);
    MeshGeometry geometry;
    for (int y = 0; y < terrain.height(); ++y) {
        for (int x = 0, first = 0; x <= terrain.width(); ++x) {
            if (x < terrain.width() && terrain.cost({x, y}) != Terrain::wall) {
                continue;
            }
            if (x > first) {
                const Vec2 half{size / 2 + 0.9f * cell, size / 2 + 0.9f * cell};
                add_ramp(geometry,
                         {terrain.centre({first, y}) - half, terrain.centre({x - 1, y}) + half}, 0,
                         0);
            }
            first = x + 1;
        }
    }
    return must(NavMesh::bake(geometry, {.cell_size = cell,
                                         .agent_radius = std::max(0.0f, radius - 2.01f * cell),
                                         .min_island = 0}));
}

/// A square of 30 m with a hole from 11 to 19.
inline MeshGeometry yard_with_a_hole() {
    return slabs(
        {{{0, 0}, {30, 11}}, {{0, 19}, {30, 30}}, {{0, 11}, {11, 19}}, {{19, 11}, {30, 19}}});
}

/// A floor of 30 by 20 m, a deck 4 m above its far third, and a ramp up along z = 0 to 5.
inline MeshGeometry two_floors() {
    MeshGeometry geometry = slabs({{{0, 0}, {30, 20}}});
    add_ramp(geometry, {{8, 0}, {20, 5}}, 0, 4);
    add_ramp(geometry, {{20, 0}, {30, 20}}, 4, 4);
    return geometry;
}

/// A square of 30 m from `origin`, with walls at all angles.
inline MeshGeometry clutter(std::uint64_t seed, Vec2 origin = {}) {
    MeshGeometry geometry = slabs({{origin, origin + Vec2{30, 30}}});
    Random random(seed);
    for (int wall = 0; wall < 14; ++wall) {
        const Vec2 start = origin + Vec2{random.between(3, 27), random.between(3, 27)};
        const Vec2 direction = direction_of(random.between(-pi, pi));
        add_wall(geometry, start, start + direction * random.between(0.5f, 7));
    }
    return geometry;
}

}  // namespace muster::testing
