// A* over the nodes.
#pragma once

#include <limits>
#include <tuple>
#include <vector>

#include "grid/terrain/ground.hpp"

namespace muster::grid {

/// Keeps its memory from one search to the next, and takes it only where a search goes.
class NodeSearch {
public:
    struct Limits {
        CellRect area;
        Cost cost = no_way;
        int nodes = std::numeric_limits<int>::max();
    };
    enum class Outcome { found, cut_off, gave_up };

    /// A quest has `ends_at(node)`, `left(node)`, a lower bound on the cost from there, and
    /// `toll(node)`, a factor on the cost of entering it.
    template <class Quest>
    Outcome seek(const Ground& ground, Cell from, const Quest& quest, Limits limits) {
        for (start(from, limits.area); !heap_.empty();) {
            std::pop_heap(heap_.begin(), heap_.end(), later);
            const Open open = heap_.back();
            heap_.pop_back();
            if (quest.ends_at(open.node)) {
                end_ = open.node;
                return Outcome::found;
            }
            if (open.cost == mark(open.node).cost) {
                if (expanded_++ == limits.nodes) {
                    return Outcome::gave_up;
                }
                expand(ground, open, quest, limits);
            }
        }
        return Outcome::cut_off;
    }

    Outcome run(const Ground& ground, Cell from, Cell to, Limits limits);
    /// Where the last search that was found ended.
    [[nodiscard]] Cell end() const { return end_; }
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
        std::uint8_t toll = 0;  ///< 0 until it is known.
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

    template <class Quest>
    void expand(const Ground& ground, const Open& open, const Quest& quest, const Limits& limits) {
        const std::array<PackedCell, 8> packed_cell = nodes_round(ground, open.node, limits.area);
        for (int step = 0; step < 8; ++step) {
            const unsigned weight = entry_weight(packed_cell[step], step);
            if (weight == 0 || ((step & 1) != 0 &&
                                (packed_cell[step - 1] == 0 || packed_cell[(step + 1) & 7] == 0))) {
                continue;
            }
            const Cell node = open.node + steps[step];
            Mark& beside = mark(node);
            if (beside.toll == 0) {
                beside.toll = quest.toll(node);
            }
            const Cost cost = open.cost + plain_cost(step) * weight * beside.toll;
            if (cost >= beside.cost) {
                continue;
            }
            if (const Cost estimate = cost + quest.left(node); estimate <= limits.cost) {
                beside.cost = cost;
                beside.step = static_cast<std::uint8_t>(step);
                heap_.push_back({estimate, cost, node});
                std::push_heap(heap_.begin(), heap_.end(), later);
            }
        }
    }

    CellRect pages_;  ///< In pages, from the origin.
    std::vector<int> page_starts_;
    std::vector<int> used_pages_;
    std::vector<Mark> marks_;
    std::vector<Open> heap_;
    Cell from_;
    Cell end_;
    int expanded_ = 0;
};

}  // namespace muster::grid
