// Where a path ends if it cannot get to its goal.
#include <functional>

#include "grid/routing/path_search.hpp"

namespace muster::grid {

/// None if it is shut in within its tile.
int PathSearch::component_of(const End& end) const {
    for (int portal = 0; portal < graph_->links(end.tile).count(); ++portal) {
        if (end.costs[portal] != no_way) {
            return graph_->components()->of(*graph_, {end.tile, portal});
        }
    }
    return none;
}

/// True only if that is plain without a search.
bool PathSearch::is_cut_off() const {
    if (within_tile_ != no_way || graph_->components() == nullptr) {
        return false;
    }
    const int component = component_of(start_);
    return component == none || component != component_of(end_);
}

/// With no component, by a search that has visited all it could.
bool PathSearch::can_get_to(Gate gate, int component) const {
    if (component != none) {
        return graph_->components()->of(*graph_, gate) == component;
    }
    const Gate twin = graph_->twin(gate);
    const Gate listed = twin.tile > gate.tile ? gate : twin;
    return pages_[listed.tile] != none &&
           visits_[pages_[listed.tile] + listed.portal].round == round_;
}

/// Moves `nearest` to any nearer node of the tile that can be reached. Returns the work in cells.
int PathSearch::look_in_tile(int tile, int component, Vec2 goal, Cell& nearest) {
    bool is_entered = false;
    const auto enter = [&](Cell node) {
        if (!std::exchange(is_entered, true)) {
            tile_.start(*graph_, tile, Flood::Mode::outward);
        }
        tile_.seed(node);
    };
    if (contains(graph_->area(tile), start_.node)) {
        enter(start_.node);
    }
    for (int portal = 0; portal < graph_->links(tile).count(); ++portal) {
        if (can_get_to({tile, portal}, component)) {
            enter(graph_->node({tile, portal}));
        }
    }
    if (!is_entered) {
        return cells_per_gate;
    }
    const int spent = tile_.run();
    const Ground ground = graph_->ground();
    const auto rank = [&](Cell node) {
        const Vec2 offset = ground.position(node) - goal;
        return std::pair(dot(offset, offset), octile(node, start_.node));
    };
    auto best = rank(nearest);
    const CellRect area = overlap(graph_->area(tile), rect_around(goal, std::sqrt(best.first) + 1));
    for_each_cell(area, [&](Cell node) {
        if (tile_.reaches(node) && rank(node) < best) {
            best = rank(nearest = node);
        }
    });
    return spent + area_of(area) / 4;
}

/// Moves the end to the node nearest to `goal` that can be reached: as far as the start's
/// component tells, or else by the last search.
SlicedJob PathSearch::find_nearest(bool by_component, Vec2 goal) {
    const Ground ground = graph_->ground();
    const int component = by_component ? component_of(start_) : none;
    CellRect tiles{0, 0, graph_->columns, graph_->rows};
    if (component != none) {
        tiles = graph_->components()->tiles_of(component);
    } else if (by_component) {
        // It is shut in within its tile, so this search is over at once.
        co_yield search_gates(true);
    }
    if (component == none) {
        tiles = graph_->tiles_over(rect_of(start_.node));
        for (const int tile : paged_tiles_) {
            const Cell place{tile % graph_->columns, tile / graph_->columns};
            tiles = joined(tiles, {place.x, place.y, place.x + 2, place.y + 2});
        }
        tiles = overlap(tiles, {0, 0, graph_->columns, graph_->rows});
    }
    const auto offer = [&](CellRect block) {
        const CellRect nodes{block.x0 * tile_pitch, block.y0 * tile_pitch,
                             block.x1 * tile_pitch + 1, block.y1 * tile_pitch + 1};
        blocks_.push_back(
            {length(offset_to(nodes, goal)), {block.x0, block.y0, block.x1, block.y1}});
        std::push_heap(blocks_.begin(), blocks_.end(), std::greater());
    };
    blocks_.clear();
    offer(tiles);
    Cell nearest = start_.node;
    while (!blocks_.empty() && blocks_.front().first <= length(ground.position(nearest) - goal)) {
        std::pop_heap(blocks_.begin(), blocks_.end(), std::greater());
        const std::array<int, 4> corners = blocks_.back().second;
        blocks_.pop_back();
        if (const CellRect block{corners[0], corners[1], corners[2], corners[3]};
            area_of(block) > 1) {
            offer(half(block, 0));
            offer(half(block, 1));
        } else {
            co_yield look_in_tile(block.y0 * graph_->columns + block.x0, component, goal, nearest);
        }
    }
    found_.stopped_at = nearest;
    co_yield attach(end_, nearest, Flood::Mode::inward);
}

}  // namespace muster::grid
