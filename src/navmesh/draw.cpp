// A navmesh as shapes, seen from above.
#include <tuple>

#include "navmesh/mesh_navigator.hpp"
#include "navmesh/polygons/locate.hpp"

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

std::vector<std::uint32_t> polygons_from_below(const Surface& surface, const DrawOptions& options) {
    std::vector<std::uint32_t> order;
    surface.grid.for_cells(options.view, [&](std::uint32_t cell) {
        for (const std::uint32_t plot : surface.grid.cells[cell]) {
            if (surface.plots[plot].bottom <= options.highest &&
                surface.plots[plot].top >= options.lowest) {
                std::ranges::copy(surface.plots[plot].parts.indices(), std::back_inserter(order));
            }
        }
    });
    std::ranges::sort(order, {}, [&](std::uint32_t index) {
        return std::tuple(height_of(surface.facets[surface.polygons[index].first_facet]),
                          surface.plot_of[index], index);
    });
    order.erase(std::unique(order.begin(), order.end()), order.end());
    return order;
}

}  // namespace

void draw_surface(const Surface& surface, DrawList& list, const DrawOptions& options) {
    const auto [bottom, top] = std::ranges::minmax(surface.facets, {}, height_of);
    const float span = std::max(height_of(top) - height_of(bottom), surface.headroom);
    const std::vector<std::uint32_t> polygons = polygons_from_below(surface, options);
    for (const std::uint32_t index : polygons) {
        const auto edges = surface.edges_of(index);
        for (const Edge& edge : edges.subspan(1, edges.size() - 2)) {
            const Vec2 first = edges[0].right.point;
            const Vec2 middle = (first + edge.right.point + edge.left.point) / 3;
            const float height = place_of(surface, {middle, index}).height;
            const Colour floor =
                mix(lowest, highest, std::clamp((height - height_of(bottom)) / span, 0.0f, 1.0f));
            list.push_back({Shape::Kind::triangle,
                            mix(floor, dearest, 0.7f - 0.7f / surface.polygons[index].cost), first,
                            edge.right.point, edge.left.point});
        }
        for (const Edge& edge : edges) {
            list.push_back({Shape::Kind::line, edge.is_wall() ? wall_colour : portal_colour,
                            edge.right.point, edge.left.point});
        }
    }
    for (const std::uint32_t index : polygons) {
        for (const std::uint32_t exit : surface.exits[index]) {
            if (const Passage& passage = surface.passages[exit]; passage.edge == none) {
                const Node& node = surface.nodes[passage.first_node];
                list.push_back({Shape::Kind::arrow, link_colour, node.entry, node.exit});
            }
        }
    }
}

}  // namespace muster::navmesh
