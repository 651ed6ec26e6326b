#include "grid/fields/portal_graph.hpp"

namespace muster::grid {

CellRect PortalGraph::area(int tile) const {
    const Cell first = Cell{tile % columns, tile / columns} * tile_pitch;
    return overlap(grid->rect(), {first.x, first.y, first.x + tile_side, first.y + tile_side});
}

unsigned PortalGraph::sides(int tile) const {
    unsigned found = 0;
    for (int side = 0; side < 4; ++side) {
        const Cell other = Cell{tile % columns, tile / columns} + across_side(side);
        found |= contains({0, 0, columns, rows}, other) ? 1U << side : 0;
    }
    return found;
}

SlicedJob build_graph(PortalGraph& graph, const PortalGraph* before) {
    const Ground ground = graph.ground();
    const auto tiles_along = [](int nodes) {
        return std::max((nodes + tile_pitch - 2) / tile_pitch, 1);
    };
    graph.columns = tiles_along(graph.grid->rect().x1);
    graph.rows = tiles_along(graph.grid->rect().y1);
    if (before != nullptr) {
        graph.tiles = before->tiles;
        for (const CellRect change : ground.changes_since(*before->grid)) {
            graph.for_each_tile(change, [&](int tile) { graph.tiles[tile] = nullptr; });
        }
        co_yield 2 * graph.tile_count();
    }
    graph.tiles.resize(graph.tile_count());
    graph.first_gates.assign(1, 0);
    Patch patch;
    Flood flood;
    std::shared_ptr<const TileLinks> last;
    for (int tile = 0; tile < graph.tile_count(); ++tile) {
        if (!graph.tiles[tile]) {
            patch.cover(ground, graph.area(tile));
            std::int64_t spent = area_of(patch.area) / 2;
            // Open ground repeats one tile over and over.
            if (!last || last->hash != tile_hash(patch, graph.sides(tile))) {
                last =
                    std::make_shared<TileLinks>(link_tile(patch, graph.sides(tile), flood, spent));
            }
            graph.tiles[tile] = last;
            co_yield spent;
        }
        graph.first_gates.push_back(graph.first_gates.back() + graph.tiles[tile]->count());
    }
}

std::shared_ptr<const PortalGraph> make_graph(std::shared_ptr<const Grid> grid,
                                              SearchClass search_class,
                                              std::shared_ptr<const PortalGraph> before) {
    if (before && before->grid->hash() == grid->hash()) {
        return before;
    }
    auto graph = std::make_shared<PortalGraph>(std::move(grid), search_class);
    build_graph(*graph, before && before->grid->same_shape(*graph->grid) ? before.get() : nullptr)
        .finish();
    return graph;
}

}  // namespace muster::grid
