// The graph that searches run on. Its nodes lie all along each portal, because midpoints alone
// misjudge distances in long polygons badly enough to pick the wrong side of an obstacle.
#include <array>

#include "core/bytes.hpp"
#include "navmesh/surface.hpp"

namespace muster::navmesh {
namespace {

constexpr float node_spacing = 3;  ///< Metres, on portals that are short enough.
constexpr float max_gaps = 12;     ///< Between the nodes of one portal.
constexpr float node_inset = 0.1f;

std::uint32_t next_index(const auto& items) {
    return static_cast<std::uint32_t>(items.size());
}

void add_portal(Surface& surface, std::uint32_t polygon, std::uint32_t edge_index) {
    const Edge& edge = surface.edges[edge_index];
    const Vec2 along = perp(edge.normal);
    const float width = length(edge.left.point - edge.right.point);
    const int gaps = width < 1 ? 0 : static_cast<int>(std::min(width / node_spacing + 1, max_gaps));
    const std::uint32_t first = next_index(surface.nodes);
    for (int i = 0; i <= gaps; ++i) {
        const float offset =
            gaps == 0 ? width / 2 : node_inset + (width - 2 * node_inset) * i / gaps;
        const Vec2 point = edge.right.point + along * offset;
        surface.nodes.push_back({point, point, next_index(surface.passages)});
    }
    surface.passages.push_back({polygon, edge.across, edge_index, first, first + gaps + 1, 0});
}

void add_link_passage(Surface& surface, const Link& link) {
    const std::uint32_t node = next_index(surface.nodes);
    surface.nodes.push_back({link.from.point, link.to.point, next_index(surface.passages)});
    surface.passages.push_back(
        {link.from.polygon, link.to.polygon, none, node, node + 1, link.cost});
    surface.link_costs += link.cost;
}

Lists<std::uint32_t> passages_by(const Surface& surface, std::uint32_t Passage::*polygon) {
    std::vector<Lists<std::uint32_t>::Entry> entries;
    entries.reserve(surface.passages.size());
    for (const Passage& passage : surface.passages) {
        entries.push_back({passage.*polygon, next_index(entries)});
    }
    return {surface.polygons.size(), entries};
}

void mark_islands(Surface& surface) {
    // Union-find, in which the lowest polygon of an island names it.
    std::vector<Polygon>& polygons = surface.polygons;
    const auto root = [&](std::uint32_t index) {
        while (polygons[index].island != index) {
            polygons[index].island = polygons[polygons[index].island].island;
            index = polygons[index].island;
        }
        return index;
    };
    for (std::uint32_t index = 0; index < polygons.size(); ++index) {
        polygons[index].island = index;
    }
    for (const Passage& passage : surface.passages) {
        const std::uint32_t a = root(passage.from);
        const std::uint32_t b = root(passage.to);
        polygons[std::max(a, b)].island = std::min(a, b);
    }
    for (Polygon& polygon : polygons) {
        polygon.island = root(polygon.island);
    }
}

std::uint64_t fingerprint_of(const Surface& surface) {
    std::uint64_t hash = 0;
    const auto add = [&](const auto& items) {
        hash = hash_bytes(std::as_bytes(std::span(items)), hash);
    };
    add(std::array{surface.agent_radius, surface.headroom});
    add(surface.polygons);
    add(surface.edges);
    add(surface.facets);
    add(surface.links);
    return hash;
}

}  // namespace

void connect(Surface& surface) {
    for (std::uint32_t index = 0; index < surface.polygons.size(); ++index) {
        const Polygon& polygon = surface.polygons[index];
        for (std::uint32_t i = 0; i < polygon.edge_count; ++i) {
            if (!surface.edges[polygon.first_edge + i].is_wall()) {
                add_portal(surface, index, polygon.first_edge + i);
            }
        }
    }
    for (const Link& link : surface.links) {
        // Inside one convex polygon, walking is as short.
        if (link.from.polygon != link.to.polygon) {
            add_link_passage(surface, link);
        }
    }
    surface.exits = passages_by(surface, &Passage::from);
    surface.entries = passages_by(surface, &Passage::to);
    mark_islands(surface);
    surface.fingerprint = fingerprint_of(surface);
}

}  // namespace muster::navmesh
