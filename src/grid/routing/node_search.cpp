#include "grid/routing/node_search.hpp"

namespace muster::grid {
namespace {

struct ToNode {
    Cell to;
    int cheapest;

    [[nodiscard]] bool ends_at(Cell node) const { return node == to; }
    [[nodiscard]] Cost left(Cell node) const { return octile(node, to) * cheapest; }
    static std::uint8_t toll(Cell /*node*/) { return 1; }
};

}  // namespace

NodeSearch::Outcome NodeSearch::run(const Ground& ground, Cell from, Cell to, Limits limits) {
    return seek(ground, from, ToNode{to, ground.prices().cheapest}, limits);
}

NodeSearch::Mark& NodeSearch::mark(Cell node) {
    const int page =
        ((node.y >> page_bits) - pages_.y0) * width_of(pages_) + (node.x >> page_bits) - pages_.x0;
    if (page_starts_[page] < 0) {
        page_starts_[page] = static_cast<int>(marks_.size());
        used_pages_.push_back(page);
        marks_.resize(marks_.size() + (1U << 2 * page_bits));
    }
    return marks_[page_starts_[page] + ((node.y & page_mask) << page_bits) + (node.x & page_mask)];
}

void NodeSearch::start(Cell from, CellRect area) {
    for (const int page : used_pages_) {
        page_starts_[page] = -1;
    }
    used_pages_.clear();
    marks_.clear();
    pages_ = {area.x0 >> page_bits, area.y0 >> page_bits, (area.x1 >> page_bits) + 1,
              (area.y1 >> page_bits) + 1};
    page_starts_.resize(std::max<std::size_t>(page_starts_.size(), area_of(pages_)), -1);
    from_ = from;
    expanded_ = 0;
    mark(from).cost = 0;
    heap_.assign(1, {0, 0, from});
}

std::array<PackedCell, 8> NodeSearch::nodes_round(const Ground& ground, Cell centre,
                                                  CellRect area) {
    std::array<PackedCell, 8> packed_cell{};
    for (int step = 0; step < 8; ++step) {
        if (const Cell node = centre + steps[step]; contains(area, node)) {
            Mark& beside = mark(node);
            if (!std::exchange(beside.known, true)) {
                beside.packed_cell = ground.packed_node(node);
            }
            packed_cell[step] = beside.packed_cell;
        }
    }
    return packed_cell;
}

void NodeSearch::append_way(Cell to, std::vector<Cell>& nodes) {
    const auto first = std::ssize(nodes);
    for (Cell node = to; node != from_; node = node - steps[mark(node).step]) {
        nodes.push_back(node);
    }
    std::reverse(nodes.begin() + first, nodes.end());
}

}  // namespace muster::grid
