#include "grid/routing/tile_search.hpp"

namespace muster::grid {
namespace {

/// A wave takes about as long as a flood does over this many cells.
constexpr int cells_per_wave = 2;

std::uint64_t with_neighbours(std::uint64_t row) {
    return row | row << 1U | row >> 1U;
}

int sign_of(int value) {
    return value < 0 ? -1 : 1;
}

}  // namespace

void TileSearch::start(const PortalGraph& graph, int tile, Flood::Mode mode) {
    links_ = &graph.links(tile);
    first_ = graph.first_node(tile);
    if (is_even()) {
        constexpr std::size_t usual_waves = 4 * tile_side;
        waves_.resize(std::max(waves_.size(), usual_waves));
        waves_.front() = {};
        last_wave_ = 0;
    } else {
        patch_.cover(graph.ground(), graph.area(tile));
        flood_.start(patch_, mode);
    }
}

void TileSearch::seed(Cell node) {
    seed_ = node;
    if (is_even()) {
        set_bit(waves_.front(), node - first_);
    } else {
        flood_.seed(patch_.index(node), 0);
    }
}

/// Adds three waves, and tells whether there may be more.
bool TileSearch::spread() {
    waves_.resize(std::max<std::size_t>(waves_.size(), last_wave_ + 4));
    const TileBits& open = links_->open;
    TileBits* const wave = &waves_[last_wave_];
    last_wave_ += 3;
    // One pass, in which each wave is a row behind the one before. Each pair is two rows running.
    std::array<std::uint64_t, 2> first{0, with_neighbours(wave[0][1]) & open[1]};
    std::array<std::uint64_t, 2> second{};
    std::uint64_t grown = 0;
    for (std::size_t row = 1; row + 1 < open.size(); ++row) {
        const std::uint64_t next_first = with_neighbours(wave[0][row + 1]) & open[row + 1];
        const std::uint64_t next_second = (first[0] | first[1] | next_first) & open[row];
        const std::uint64_t third =
            (second[0] | with_neighbours(second[1]) | next_second) & open[row - 1];
        wave[1][row] = first[1];
        wave[2][row] = next_second;
        wave[3][row - 1] = third;
        grown |= third ^ second[1];
        first = {first[1], next_first};
        second = {second[1], next_second};
    }
    return grown != 0;
}

int TileSearch::run() {
    if (!is_even()) {
        return flood_.run() + area_of(patch_.area) / 4;
    }
    while (spread()) {
    }
    return cells_per_wave * last_wave_;
}

bool TileSearch::reaches(Cell node) const {
    return is_even() ? has_bit(waves_[last_wave_], node - first_) : patch_.cost_at(node) != no_way;
}

int TileSearch::wave_of(Cell node) const {
    const auto waves = std::span(waves_).first(last_wave_ + 1);
    const auto is_before = [&](const TileBits& wave) { return !has_bit(wave, node - first_); };
    return static_cast<int>(std::ranges::partition_point(waves, is_before) - waves.begin());
}

Cost TileSearch::cost_at(Cell node) const {
    if (!is_even()) {
        return patch_.cost_at(node);
    }
    if (!reaches(node)) {
        return no_way;
    }
    const Cost step_count = (2 * wave_of(node) + 1) / 3;
    return std::max(step_count * straight_cost, octile(seed_, node)) * links_->even_cost;
}

bool TileSearch::can_step(Cell from, Cell to) const {
    const auto is_open = [&](Cell node) { return has_bit(links_->open, node - first_); };
    return is_open(to) && is_open({from.x, to.y}) && is_open({to.x, from.y});
}

/// Leaves `nodes` as they are if the line is blocked.
bool TileSearch::append_line(Cell to, std::vector<Cell>& nodes) const {
    const std::size_t size = nodes.size();
    Cell at = nodes.back();
    const Cell step{sign_of(to.x - at.x), sign_of(to.y - at.y)};
    const int across = std::abs(to.x - at.x);
    const int down = std::abs(to.y - at.y);
    for (int error = across - down; at != to;) {
        const Cell moves{2 * error > -down ? 1 : 0, 2 * error < across ? 1 : 0};
        const Cell next{at.x + moves.x * step.x, at.y + moves.y * step.y};
        if (!can_step(at, next)) {
            nodes.resize(size);
            return false;
        }
        error += moves.y * across - moves.x * down;
        nodes.push_back(at = next);
    }
    return true;
}

/// From the last of `nodes` down the waves to the seed.
void TileSearch::append_descent(std::vector<Cell>& nodes) const {
    const std::size_t size = nodes.size();
    Cell at = nodes.back();
    for (int wave = wave_of(at); wave-- > 0;) {
        const auto is_in = [&](Cell step) { return has_bit(waves_[wave], at + step - first_); };
        if (is_in({})) {
            continue;
        }
        const Cell left = seed_ - at;
        Cell toward{sign_of(left.x), 0};
        Cell aside{0, sign_of(left.y)};
        if (std::abs(left.y) > std::abs(left.x)) {
            std::swap(toward, aside);
        }
        const std::array choices{toward, aside, aside * -1, toward * -1};
        at = at + *std::ranges::find_if(choices, is_in);
        // Two steps round a corner that is not there are one.
        const bool cuts = nodes.size() > size &&
                          octile(nodes[nodes.size() - 2], at) == diagonal_cost &&
                          can_step(nodes[nodes.size() - 2], at);
        nodes.resize(nodes.size() + (cuts ? 0 : 1));
        nodes.back() = at;
    }
}

int TileSearch::append_way(const PortalGraph& graph, int tile, Cell to, std::vector<Cell>& nodes) {
    const Cell from = nodes.back();
    if (graph.links(tile).even_cost == 0) {
        if (nodes_.run(graph.ground(), from, to, {graph.area(tile)}) ==
            NodeSearch::Outcome::found) {
            nodes_.append_way(to, nodes);
        }
        return nodes_.expanded() * cells_per_node;
    }
    start(graph, tile, Flood::Mode::inward);
    if (append_line(to, nodes)) {
        return 0;
    }
    seed(to);
    while (spread() && !reaches(from)) {
    }
    append_descent(nodes);
    return cells_per_wave * last_wave_;
}

}  // namespace muster::grid
