// Ways within one tile of a portal graph.
#pragma once

#include "grid/fields/portal_graph.hpp"
#include "grid/routing/node_search.hpp"

namespace muster::grid {

/// On even ground it spreads waves, a row of nodes in each operation, and its ways are within a
/// tenth of the best. On other ground they are the best. It keeps its memory.
class TileSearch {
public:
    /// The costs will be to the seeds if `mode` is inward, and else from them.
    void start(const PortalGraph& graph, int tile, Flood::Mode mode);
    void seed(Cell node);
    /// Returns its work in cells.
    int run();
    [[nodiscard]] bool reaches(Cell node) const;
    /// After a run from one seed.
    [[nodiscard]] Cost cost_at(Cell node) const;

    /// Appends the nodes from the last of `nodes` to `to`, which a way within the tile joins.
    /// Returns its work in cells.
    int append_way(const PortalGraph& graph, int tile, Cell to, std::vector<Cell>& nodes);

private:
    [[nodiscard]] bool is_even() const { return links_->even_cost != 0; }
    bool spread();
    [[nodiscard]] int wave_of(Cell node) const;
    [[nodiscard]] bool can_step(Cell from, Cell to) const;
    bool append_line(Cell to, std::vector<Cell>& nodes) const;
    void append_descent(std::vector<Cell>& nodes) const;

    const TileLinks* links_ = nullptr;
    Cell first_;  ///< The tile's first node.
    Cell seed_;
    /// Each holds all before it, and those a step farther: along a row, then along a column, then
    /// along either. The first two make one step that may be diagonal, so a wave is an octagon.
    std::vector<TileBits> waves_;
    int last_wave_ = 0;
    Patch patch_;
    Flood flood_;
    NodeSearch nodes_;
};

}  // namespace muster::grid
