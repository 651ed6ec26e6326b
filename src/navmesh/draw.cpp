// A navmesh as shapes, seen from above.
#include <tuple>

#include "navmesh/mesh_navigator.hpp"

namespace muster::navmesh {
namespace {

constexpr Colour lowest{160, 186, 170};
constexpr Colour highest{226, 214, 178};
constexpr Colour dearest{150, 110, 70};
constexpr Colour wall_colour{58, 62, 72};
constexpr Colour portal_colour{58, 62, 72, 28};
constexpr Colour link_colour{142, 84, 184};

Colour mix(Colour a, Colour b, float share) {
    const auto channel = [&](int from, int to) {
        return static_cast<std::uint8_t>(from + (to - from) * share);
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b)};
}

float height_of(const Facet& facet) {
    return (facet.heights.x + facet.heights.y + facet.heights.z) / 3;
}

std::vector<std::uint32_t> polygons_from_below(const Surface& surface, Box2 view) {
    std::vector<std::uint32_t> order;
    surface.grid.for_cells(view, [&](std::uint32_t cell) {
        order.insert(order.end(), surface.grid.cells[cell].begin(), surface.grid.cells[cell].end());
    });
    std::ranges::sort(order, {}, [&](std::uint32_t index) {
        return std::tuple(height_of(surface.facets[surface.polygons[index].first_facet]), index);
    });
    order.erase(std::unique(order.begin(), order.end()), order.end());
    return order;
}

}  // namespace

void draw_surface(const Surface& surface, DrawList& list, Box2 view) {
    const auto [bottom, top] = std::ranges::minmax(surface.facets, {}, height_of);
    const float span = std::max(height_of(top) - height_of(bottom), surface.headroom);
    for (const std::uint32_t index : polygons_from_below(surface, view)) {
        const Polygon& polygon = surface.polygons[index];
        for (const Facet& facet :
             std::span(surface.facets).subspan(polygon.first_facet, polygon.facet_count)) {
            const Colour floor =
                mix(lowest, highest, (height_of(facet) - height_of(bottom)) / span);
            list.push_back({Shape::Kind::triangle, mix(floor, dearest, 0.7f - 0.7f / polygon.cost),
                            facet.a, facet.a + facet.to_b, facet.a + facet.to_c});
        }
        for (const Edge& edge : surface.edges_of(index)) {
            list.push_back({Shape::Kind::line, edge.is_wall() ? wall_colour : portal_colour,
                            edge.right.point, edge.left.point});
        }
    }
    for (const Link& link : surface.links) {
        list.push_back({Shape::Kind::arrow, link_colour, link.from.point, link.to.point});
    }
}

}  // namespace muster::navmesh
