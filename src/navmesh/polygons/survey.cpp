// The shape of a surface's walls: its corners and its bottlenecks.
#include <tuple>

#include "navmesh/polygons/surface.hpp"
#include "navmesh/polygons/walk.hpp"

namespace muster::navmesh {
namespace {

Box2 box_round(std::span<const Edge> edges) {
    Box2 box{edges[0].right.point, edges[0].right.point};
    for (const Edge& edge : edges) {
        const Vec2 point = edge.right.point;
        box.min = {std::min(box.min.x, point.x), std::min(box.min.y, point.y)};
        box.max = {std::max(box.max.x, point.x), std::max(box.max.y, point.y)};
    }
    return box;
}

float skin_for(Box2 bounds) {
    const float farthest = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
    return std::max(0.004f, 8 * farthest * std::numeric_limits<float>::epsilon());
}

PolygonGrid grid_of(const Surface& surface) {
    const Vec2 size = surface.bounds.max - surface.bounds.min;
    const auto count = static_cast<float>(surface.polygons.size());
    PolygonGrid grid;
    grid.origin = surface.bounds.min;
    grid.cell_size = std::max({std::sqrt(size.x * size.y / count), (size.x + size.y) / 2048, 0.5f});
    grid.width = static_cast<int>(size.x / grid.cell_size) + 1;
    grid.height = static_cast<int>(size.y / grid.cell_size) + 1;
    std::vector<Lists<std::uint32_t>::Entry> entries;
    for (std::uint32_t polygon = 0; polygon < surface.polygons.size(); ++polygon) {
        grid.for_cells(box_round(surface.edges_of(polygon)), [&](std::uint32_t cell) {
            entries.push_back({cell, polygon});
        });
    }
    grid.cells = {static_cast<std::size_t>(grid.width * grid.height), entries};
    return grid;
}

/// The walls that end and that start at a vertex.
struct Joint {
    const Edge* before = nullptr;
    const Edge* after = nullptr;
};

Joint joint_at(const Surface& surface, Spot vertex) {
    Joint joint;
    const auto is_here = [&](const Tip& tip) {
        return length(tip.point - vertex.point) <= surface.skin;
    };
    for_walls_near(surface, vertex, surface.skin, [&](const Edge& wall, Vec2) {
        joint.before = is_here(wall.left) ? &wall : joint.before;
        joint.after = is_here(wall.right) ? &wall : joint.after;
    });
    return joint;
}

Tip::Kind kind_of(Joint joint) {
    if (joint.before == nullptr || joint.after == nullptr) {
        return joint.before == joint.after ? Tip::Kind::open : Tip::Kind::flush;
    }
    const float bend = cross(joint.before->normal, joint.after->normal);
    const bool doubles_back = bend <= 0 && dot(joint.before->normal, joint.after->normal) < 0;
    return bend < -1e-4f || doubles_back ? Tip::Kind::corner : Tip::Kind::flush;
}

/// The offsets from a corner to the walls that it could form a bottleneck with, nearest first.
std::vector<Vec2> walls_opposite(const Surface& surface, Spot corner, Joint joint) {
    std::vector<Vec2> offsets;
    for_walls_near(surface, corner, widest_gate, [&](const Edge&, Vec2 offset) {
        // Outside this wedge, one of the corner's own walls is nearer than the corner.
        const bool in_wedge = cross(joint.before->normal, offset) >= -surface.skin &&
                              cross(joint.after->normal, offset) <= surface.skin;
        if (in_wedge && length(offset) > surface.skin) {
            offsets.push_back(offset);
        }
    });
    std::ranges::sort(offsets, {}, [](Vec2 v) { return std::tuple(squared(v), v.x, v.y); });
    return offsets;
}

/// Adds a corner's gates to each polygon that they cross, and returns the narrowest one's width.
float add_gates(const Surface& surface, Spot corner, Joint joint,
                std::vector<Lists<Gate>::Entry>& gates) {
    std::vector<Vec2> kept;
    for (const Vec2 offset : walls_opposite(surface, corner, joint)) {
        // With a nearer wall inside the circle on this line, narrower gates already close it.
        if (std::ranges::any_of(kept,
                                [&](Vec2 other) { return dot(other, other - offset) <= 0; })) {
            continue;
        }
        const Gate gate{corner.point, corner.point + offset, length(offset)};
        const std::size_t before = gates.size();
        const TraceEnd end = trace(surface, corner, gate.b - unit(offset) * surface.skin,
                                   [&](std::uint32_t polygon) {
                                       gates.push_back({polygon, gate});
                                       return true;
                                   });
        if (end.blocker == nullptr) {
            kept.push_back(offset);
        } else {
            gates.resize(before);
        }
    }
    return kept.empty() ? widest_gate : length(kept.front());
}

/// Calls `visit(edge, its first vertex, the edge before it)` for every edge.
template <class Visit>
void for_each_edge(Surface& surface, Visit visit) {
    for (std::uint32_t index = 0; index < surface.polygons.size(); ++index) {
        const Polygon& polygon = surface.polygons[index];
        const auto edges = std::span(surface.edges).subspan(polygon.first_edge, polygon.edge_count);
        Edge* before = &edges.back();
        for (Edge& edge : edges) {
            visit(edge, Spot{edge.right.point, index}, *before);
            before = &edge;
        }
    }
}

void shape_walls(Surface& surface) {
    std::vector<Lists<Gate>::Entry> gates;
    for_each_edge(surface, [&](Edge& edge, Spot vertex, Edge&) {
        const Joint joint = joint_at(surface, vertex);
        edge.right.kind = kind_of(joint);
        if (edge.is_wall() && edge.right.kind == Tip::Kind::corner) {
            edge.right.room = add_gates(surface, vertex, joint, gates);
        }
    });
    surface.gates = {surface.polygons.size(), gates};
    for (const auto& [polygon, gate] : gates) {
        float& narrowest = surface.polygons[polygon].narrowest;
        narrowest = std::min(narrowest, gate.width);
    }
    for_each_edge(surface, [&](Edge& edge, Spot vertex, Edge& before) {
        if (edge.right.kind == Tip::Kind::corner) {
            edge.right.room = joint_at(surface, vertex).after->right.room;
        }
        before.left = edge.right;
    });
}

/// Only a facet that is tall counts for more than a flight of stairs: a small one is a step.
float steepest_slope_of(const Surface& surface) {
    constexpr float steepest_stairs = 2;
    float steepest = steepest_stairs;
    for (const Facet& facet : surface.facets) {
        const float to_b = facet.heights.y - facet.heights.x;
        const float to_c = facet.heights.z - facet.heights.x;
        if (std::max({std::abs(to_b), std::abs(to_c), std::abs(to_b - to_c)}) >
            surface.headroom / 2) {
            steepest = std::max(steepest, length(facet.to_c * to_b - facet.to_b * to_c) *
                                              std::abs(facet.inverse_cross));
        }
    }
    return steepest;
}

}  // namespace

void survey(Surface& surface) {
    surface.bounds = box_round(surface.edges);
    surface.skin = skin_for(surface.bounds);
    surface.steepest_slope = steepest_slope_of(surface);
    surface.cheapest = std::ranges::min(surface.polygons, {}, &Polygon::cost).cost;
    surface.dearest = std::ranges::max(surface.polygons, {}, &Polygon::cost).cost;
    surface.grid = grid_of(surface);
    shape_walls(surface);
}

}  // namespace muster::navmesh
