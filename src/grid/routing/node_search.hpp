// A* over the nodes.
#pragma once

#include <limits>
#include <tuple>
#include <vector>

#include "grid/terrain/ground.hpp"

namespace muster::grid {

/// A* takes about this many times as long over a node as a flood does.
inline constexpr int cells_per_node = 10;

/// Keeps its memory from one search to the next, and takes it only where a search goes.
class NodeSearch {
public:
    struct Limits {
        CellRect area;
        Cost cost = no_way;
        int nodes = std::numeric_limits<int>::max();
    };
    enum class Outcome { found, cut_off, gave_up };

    Outcome run(const Ground& ground, Cell from, Cell to, Limits limits);
    /// The nodes that the last search expanded.
    [[nodiscard]] int expanded() const { return expanded_; }
    /// Appends the way to a node that the last search reached, without its start.
    void append_way(Cell to, std::vector<Cell>& nodes);

private:
    static constexpr int page_bits = 4;
    static constexpr int page_mask = (1 << page_bits) - 1;

    struct Mark {
        Cost cost = no_way;
        PackedCell packed_cell = 0;
        bool known = false;
        std::uint8_t step = 0;  ///< The one that led here.
    };
    struct Open {
        Cost estimate;
        Cost cost;
        Cell node;
    };

    /// Among equal estimates the deepest comes first, which crosses open ground in one line.
    static constexpr auto later = [](const Open& a, const Open& b) {
        return std::tie(a.estimate, b.cost, a.node.y, a.node.x) >
               std::tie(b.estimate, a.cost, b.node.y, b.node.x);
    };

    Mark& mark(Cell node);
    void start(Cell from, CellRect area);
    std::array<PackedCell, 8> nodes_round(const Ground& ground, Cell centre, CellRect area);
    void expand(const Ground& ground, const Open& open, Cell to, const Limits& limits);

    CellRect pages_;  ///< In pages, from the origin.
    std::vector<int> page_starts_;
    std::vector<int> used_pages_;
    std::vector<Mark> marks_;
    std::vector<Open> heap_;
    Cell from_;
    int expanded_ = 0;
};

}  // namespace muster::grid
