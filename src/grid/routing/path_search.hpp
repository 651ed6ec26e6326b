// A way for one walker: A* over the portals, and then over the nodes of each tile on the way.
#pragma once

#include "grid/fields/portal_graph.hpp"
#include "grid/routing/node_search.hpp"
#include "grid/routing/way.hpp"

namespace muster::grid {

/// Lengths are in cells.
struct PathQuery {
    Vec2 from;
    Vec2 goal;
    float radius = 0;
};

struct FoundPath {
    std::span<const Corner> corners;  ///< Never empty.
    bool partial = false;
    /// The last node, if the goal's own could not be reached.
    std::optional<Cell> stopped_at;
};

/// Keeps its memory from one search to the next.
class PathSearch : public SlicedJobOwner {
public:
    explicit PathSearch(std::pmr::memory_resource* memory) : SlicedJobOwner{memory} {}

    SlicedJob run(const PortalGraph* graph, PathQuery query);
    /// From the end of one run to the start of the next.
    [[nodiscard]] const FoundPath& found() const { return found_; }

private:
    struct Visit {
        Cost cost = no_way;
        Gate from;  ///< In no tile, if the way starts by coming to this gate.
        bool closed = false;
    };
    struct Open {
        Cost estimate;
        Gate gate;
        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>.
        friend auto operator<=>(const Open&, const Open&) = default;
    };
    static constexpr Gate no_gate{-1, 0};

    Visit& visit(Gate gate) { return visits_[graph_->index(gate)]; }
    int flood_tile(Cell seed, Flood::Mode mode);
    void reach(Gate exit, Gate from, Cost cost, Cell to);
    SlicedJob search_gates(Cell from, Cell to);
    SlicedJob find_nearest(Cell from, Vec2 goal, Cell& nearest);
    SlicedJob refine(Cell from, Cell to);

    const PortalGraph* graph_ = nullptr;
    NodeSearch fine_;
    Patch patch_;
    Flood flood_;
    std::vector<Visit> visits_;
    std::vector<int> visited_;
    std::vector<Open> heap_;
    Cost best_ = no_way;  ///< Of the whole way, which ends by crossing `last_gate_`'s tile.
    Gate last_gate_;
    std::vector<std::pair<float, int>> near_tiles_;  ///< A heap, by the distance to the goal.
    std::vector<std::pair<int, Cell>> legs_;         ///< A tile and its exit; the last comes first.
    Way way_;
    FoundPath found_;
};

}  // namespace muster::grid
