#include "grid/routing/path_search.hpp"

#include <functional>

#include "grid/terrain/line_cost.hpp"
#include "grid/terrain/standing.hpp"

namespace muster::grid {
namespace {

/// A* takes about this many times as long over a node as a flood does.
constexpr int cells_per_node = 10;

/// A goal this near is first sought node by node, which makes no detour by a portal.
constexpr Cost short_way = 64 * straight_cost;
constexpr int short_way_nodes = 600;

}  // namespace

SlicedJob PathSearch::run(const PortalGraph* graph, PathQuery query) {
    graph_ = graph;
    found_ = {};
    const Ground ground = graph->ground();
    const auto start = entry_node(ground, query.from);
    const auto target = start ? entry_node(ground, query.goal) : std::nullopt;
    if (!start || !target) {
        way_.corners.assign(1, {query.from, 0});
        found_ = {way_.corners, true, std::nullopt};
        co_yield area_of(ground.grid().rect()) / 16;
        co_return;
    }
    Cell last = *target;
    way_.nodes.assign(1, *start);
    bool found = false;
    if (octile(*start, last) < short_way) {
        found = fine_.run(ground, *start, last, {ground.grid().rect(), no_way, short_way_nodes}) ==
                NodeSearch::Outcome::found;
        co_yield fine_.expanded() * cells_per_node;
    }
    if (found) {
        fine_.append_way(last, way_.nodes);
    } else {
        co_yield search_gates(*start, last);
        if (best_ == no_way) {
            co_yield find_nearest(*start, query.goal, last);
            co_yield search_gates(*start, last);
            found_.stopped_at = last;
        }
        co_yield refine(*start, last);
    }
    const Ending ending = ending_at(ground, last, query.goal, query.radius);
    way_.pull_taut(ground, query.radius, walked_cost(ground, ground.position(last), ending.point));
    way_.corners.push_back({ending.point, 0});
    found_.corners = way_.corners;
    found_.partial = ending.partial;
    co_yield 200 + 8 * std::ssize(way_.nodes);
}

int PathSearch::flood_tile(Cell seed, Flood::Mode mode) {
    patch_.cover(graph_->ground(), graph_->area(graph_->tile_of(seed)));
    flood_.start(patch_, mode);
    flood_.seed(patch_.index(seed), 0);
    return flood_.run() + area_of(patch_.area) / 4;
}

void PathSearch::reach(Gate exit, Gate from, Cost cost, Cell to) {
    if (cost >= no_way) {
        return;
    }
    const Gate gate = graph_->twin(exit);
    Visit& known = visit(gate);
    if (cost < known.cost && !known.closed) {
        if (known.cost == no_way) {
            visited_.push_back(graph_->index(gate));
        }
        known = {cost, from, false};
        // Ways by portals are a little longer than the best, and the estimate allows for that.
        const Cost left = octile(graph_->node(exit), to) * graph_->ground().prices().cheapest;
        heap_.push_back({cost + left + left / 32, gate});
        std::push_heap(heap_.begin(), heap_.end(), std::greater());
    }
}

SlicedJob PathSearch::search_gates(Cell from, Cell to) {
    const PortalGraph& graph = *graph_;
    for (const int index : visited_) {
        visits_[index] = {};
    }
    visited_.clear();
    heap_.clear();
    visits_.resize(std::max<std::size_t>(visits_.size(), graph.first_gates.back()));
    const int first_tile = graph.tile_of(from);
    const int last_tile = graph.tile_of(to);
    int spent = flood_tile(from, Flood::Mode::outward);
    for (int portal = 0; portal < graph.tiles[first_tile]->count(); ++portal) {
        reach({first_tile, portal}, no_gate, patch_.cost_at(graph.node({first_tile, portal})), to);
    }
    spent += flood_tile(to, Flood::Mode::inward);
    best_ = first_tile == last_tile ? patch_.cost_at(from) : no_way;
    last_gate_ = no_gate;
    while (!heap_.empty() && heap_.front().estimate < best_) {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater());
        const Gate gate = heap_.back().gate;
        heap_.pop_back();
        if (std::exchange(visit(gate).closed, true)) {
            continue;
        }
        const Cost cost = visit(gate).cost;
        if (gate.tile == last_tile && cost + patch_.cost_at(graph.node(gate)) < best_) {
            best_ = cost + patch_.cost_at(graph.node(gate));
            last_gate_ = gate;
        }
        const TileLinks& links = *graph.tiles[gate.tile];
        for (int exit = 0; exit < links.count(); ++exit) {
            reach({gate.tile, exit}, gate, cost + links.cost(gate.portal, exit), to);
        }
        if (spent += 2 * cells_per_gate; spent >= slice_cells) {
            co_yield std::exchange(spent, 0);
        }
    }
    co_yield spent;
}

/// After a search that visited all it could: the node that it can reach nearest to `goal`.
SlicedJob PathSearch::find_nearest(Cell from, Vec2 goal, Cell& nearest) {
    const PortalGraph& graph = *graph_;
    const Ground ground = graph.ground();
    auto& tiles = near_tiles_;
    tiles.clear();
    for (int tile = 0; tile < graph.tile_count(); ++tile) {
        if (tile == graph.tile_of(from) ||
            std::any_of(visits_.begin() + graph.first_gates[tile],
                        visits_.begin() + graph.first_gates[tile + 1],
                        [](const Visit& known) { return known.closed; })) {
            tiles.emplace_back(length(offset_to(graph.area(tile), goal)), tile);
        }
    }
    std::make_heap(tiles.begin(), tiles.end(), std::greater());
    co_yield 4 * graph.tile_count();
    std::pair best{endless, no_way};
    for (; !tiles.empty() && tiles.front().first <= best.first; tiles.pop_back()) {
        std::pop_heap(tiles.begin(), tiles.end(), std::greater());
        const int tile = tiles.back().second;
        patch_.cover(ground, graph.area(tile));
        flood_.start(patch_, Flood::Mode::outward);
        if (contains(patch_.area, from)) {
            flood_.seed(patch_.index(from), 0);
        }
        for (int portal = 0; portal < graph.tiles[tile]->count(); ++portal) {
            flood_.seed(patch_.index(graph.node({tile, portal})), visit({tile, portal}).cost);
        }
        const int spent = flood_.run();
        for_each_cell(patch_.area, [&](Cell node) {
            const std::pair rank{length(ground.position(node) - goal), patch_.cost_at(node)};
            if (rank.second != no_way && rank < best) {
                best = rank;
                nearest = node;
            }
        });
        co_yield spent + area_of(patch_.area);
    }
}

/// Appends the nodes of the way that search_gates found.
SlicedJob PathSearch::refine(Cell from, Cell to) {
    const PortalGraph& graph = *graph_;
    legs_.clear();
    for (Gate gate = last_gate_; gate != no_gate; gate = visit(gate).from) {
        legs_.emplace_back(gate.tile, to);
        to = graph.node(gate);
    }
    legs_.emplace_back(graph.tile_of(from), to);
    for (auto leg = legs_.rbegin(); leg != legs_.rend(); ++leg) {
        if (fine_.run(graph.ground(), way_.nodes.back(), leg->second, {graph.area(leg->first)}) ==
            NodeSearch::Outcome::found) {
            fine_.append_way(leg->second, way_.nodes);
        }
        co_yield fine_.expanded() * cells_per_node;
    }
}

}  // namespace muster::grid
