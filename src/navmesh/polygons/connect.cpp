// The graph that searches run on. Its nodes lie all along each portal, because midpoints alone
// misjudge distances in long polygons badly enough to pick the wrong side of an obstacle.
#include <array>

#include "core/bytes.hpp"
#include "navmesh/polygons/walk.hpp"

namespace muster::navmesh {
namespace {

constexpr float node_spacing = 3;  ///< Metres, on portals that are short enough.
constexpr float max_gaps = 12;     ///< Between the nodes of one portal.
constexpr float node_inset = 0.1f;

std::uint32_t next_index(const auto& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// From a spot to the nearest wall; nothing if the spot has room for anyone.
std::optional<Vec2> to_nearest_wall(const Surface& surface, Spot spot) {
    std::optional<Vec2> nearest;
    float range = widest_gate / 2;
    for_walls_near(surface, spot, range, [&](const Edge&, Vec2 offset) {
        range = length(offset);
        nearest = offset;
    });
    return nearest;
}

void add_node(Surface& surface, Spot spot) {
    const auto wall = to_nearest_wall(surface, spot);
    surface.nodes.push_back(
        {spot.point, spot.point, next_index(surface.passages), wall ? length(*wall) : infinity});
}

/// Adds a node at each peak of the distance to the walls, along the line from `start` to `end`. A
/// disc that fits through the portal at all then fits at one of its nodes.
void add_roomiest_nodes(Surface& surface, Spot start, Vec2 end) {
    constexpr int halvings = 8;
    const Vec2 line = end - start.point;
    const auto at = [&](float share) { return Spot{start.point + line * share, start.polygon}; };
    const auto widens = [&](float share) {
        return dot(to_nearest_wall(surface, at(share)).value_or(Vec2{}), line) < 0;
    };
    const int pieces = static_cast<int>(std::min(length(line) + 1, 2 * max_gaps));
    const float piece = 1.0f / pieces;
    bool widened = true;
    for (int i = 0; i <= pieces + 1; ++i) {
        const bool widening = i <= pieces && widens(i * piece);
        if (widened && !widening) {
            float low = std::max(i - 1, 0) * piece;
            float high = std::min(i, pieces) * piece;
            for (int halving = 0; halving < halvings && low < high; ++halving) {
                const float middle = (low + high) / 2;
                (widens(middle) ? low : high) = middle;
            }
            add_node(surface, at(high));
        }
        widened = widening;
    }
}

void add_portal(Surface& surface, std::uint32_t polygon, std::uint32_t edge_index) {
    const Edge& edge = surface.edges[edge_index];
    const float width = length(edge.left.point - edge.right.point);
    const auto at = [&](float offset) {
        return Spot{edge.right.point + perp(edge.normal) * offset, polygon};
    };
    const int gaps = width < 1 ? 0 : static_cast<int>(std::min(width / node_spacing + 1, max_gaps));
    Passage passage{polygon, edge.across, edge_index, next_index(surface.nodes)};
    for (int i = 0; i <= gaps; ++i) {
        add_node(surface,
                 at(gaps == 0 ? width / 2 : node_inset + (width - 2 * node_inset) * i / gaps));
    }
    passage.end_node = next_index(surface.nodes);
    const float inset = std::min(surface.skin, width / 2);
    add_roomiest_nodes(surface, at(inset), at(width - inset).point);
    passage.end_wide_node = next_index(surface.nodes);
    surface.passages.push_back(passage);
}

void add_link_passage(Surface& surface, const Link& link) {
    // A wide walker uses the nearest spots to a link's ends that it can stand on.
    const std::uint32_t node = next_index(surface.nodes);
    surface.nodes.push_back(
        {link.from.point, link.to.point, next_index(surface.passages), infinity});
    surface.passages.push_back(
        {link.from.polygon, link.to.polygon, none, node, node + 1, node + 1, link.cost});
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
