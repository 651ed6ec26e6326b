#include "nav/patch.hpp"

#include <bit>
#include <functional>

namespace muster::nav {
namespace {

/// Reading or copying this many nodes takes about as long as searching one.
constexpr int reads_per_cell = 4;

void link_row(const Soil* soil, int stride, std::span<std::uint8_t> links) {
    std::uint8_t* const out = links.data();
    for (int x = 0; x < static_cast<int>(links.size()); ++x) {
        const auto open = [&](int step) -> std::uint8_t {
            return soil[x + steps[step].y * stride + steps[step].x] != 0 ? 1U << step : 0;
        };
        const std::uint8_t sides = open(0) | open(2) | open(4) | open(6);
        const std::uint8_t corners = open(1) | open(3) | open(5) | open(7);
        const std::uint8_t flanked = (sides << 1U) & (sides >> 1U | sides << 7U);
        out[x] = soil[x] != 0 ? sides | (corners & flanked) : 0;
    }
}

void seed_goals(Flood& flood, const Patch& patch, std::span<const Cell> goals) {
    for (const Cell goal : goals) {
        if (contains(patch.area, goal)) {
            flood.seed(patch.index(goal), 0);
        }
    }
}

Cost least_through_neighbours(const Patch& patch, int at) {
    Cost least = no_way;
    for (unsigned left = patch.links[at]; left != 0; left &= left - 1) {
        least = std::min(least, patch.cost_through(at, std::countr_zero(left)));
    }
    return least;
}

/// Forgets a node's cost if no neighbour bears it out any more, and then doubts the dearer ones.
bool withdraw(Patch& patch, int at, std::vector<int>& doubted) {
    const Cost cost = patch.cost[at];
    if (cost == no_way || (cost == 0 && patch.soil[at] != 0) ||
        least_through_neighbours(patch, at) <= cost) {
        return false;
    }
    patch.cost[at] = no_way;
    for (unsigned left = patch.links[at]; left != 0; left &= left - 1) {
        const int step = std::countr_zero(left);
        const int beside = at + patch.offsets[step];
        const Cost through = cost + entry_weight(patch.soil[at], opposite(step)) * plain_cost(step);
        if (patch.cost[beside] >= through && patch.cost[beside] != no_way) {
            doubted.push_back(beside);
        }
    }
    return true;
}

}  // namespace

unsigned Patch::best_steps(int at) const {
    unsigned best = 0;
    for (int step = 0; step < 8; ++step) {
        best |= static_cast<unsigned>(cost_through(at, step) == cost[at]) << step;
    }
    return cost[at] == no_way ? 0 : best & links[at];
}

void Patch::reset(CellRect to) {
    area = to;
    stride = width_of(to) + 2;
    for (int step = 0; step < 8; ++step) {
        offsets[step] = steps[step].y * stride + steps[step].x;
    }
    const auto empty = [&](auto& array) {
        array.clear();
        array.reserve(area_of(grown(to, 1)));
    };
    empty(soil);
    empty(links);
    empty(cost);
}

void Patch::grow(int y) {
    const int size = (std::min(y, area.y1 + 1) - area.y0 + 1) * stride;
    soil.resize(size);
    links.resize(size);
    cost.resize(size, no_way);
}

void Patch::read(const Ground& ground, CellRect part) {
    for (int y = part.y0; y < part.y1; ++y) {
        ground.read_nodes({part.x0, y},
                          std::span(soil).subspan(index({part.x0, y}), width_of(part)));
    }
    const CellRect around = overlap(grown(part, 1), area);
    for (int y = around.y0; y < around.y1; ++y) {
        const int first = index({around.x0, y});
        link_row(&soil[first], stride, std::span(links).subspan(first, width_of(around)));
    }
}

void Patch::cover(const Ground& ground, CellRect to) {
    reset(to);
    grow(to.y1 + 1);
    read(ground, to);
}

void Flood::start(Patch& patch, Mode mode) {
    patch_ = &patch;
    mode_ = mode;
    sorted_ = false;
}

void Flood::seed(int at, Cost cost) {
    if (cost < patch_->cost[at] && patch_->soil[at] != 0) {
        patch_->cost[at] = cost;
        seeds_.emplace_back(cost, at);
    }
}

void Flood::enlarge(Bucket& bucket, std::size_t more) {
    if (bucket.nodes.empty() && !spares_.empty()) {
        bucket.nodes = std::move(spares_.back());
        spares_.pop_back();
    }
    if (bucket.count + more >= bucket.nodes.size()) {
        bucket.nodes.resize(2 * (bucket.count + more) + 256);
    }
}

void Flood::retire(Bucket& bucket) {
    waiting_ -= std::exchange(bucket.count, 0);
    if (!bucket.nodes.empty()) {
        spares_.push_back(std::exchange(bucket.nodes, {}));
    }
}

void Flood::admit_seeds() {
    if (!std::exchange(sorted_, true)) {
        std::sort(seeds_.begin(), seeds_.end(), std::greater());
    }
    if (waiting_ == 0) {
        level_ = seeds_.back().first >> cost_bits;
    }
    for (; !seeds_.empty() && seeds_.back().first >> cost_bits == level_; seeds_.pop_back()) {
        push(seeds_.back().second, seeds_.back().first);
    }
}

void Flood::push(int at, Cost cost) {
    Bucket& bucket = buckets_[(cost >> cost_bits) % ring];
    *room_for(bucket, 1) = at;
    ++bucket.count;
    ++waiting_;
}

void Flood::spread(int at) {
    Patch& patch = *patch_;
    for (unsigned left = patch.links[at]; left != 0; left &= left - 1) {
        const int step = std::countr_zero(left);
        const int beside = at + patch.offsets[step];
        const unsigned weight = mode_ == Mode::outward
                                    ? entry_weight(patch.soil[beside], step)
                                    : entry_weight(patch.soil[at], opposite(step));
        const Cost cost = patch.cost[at] + weight * plain_cost(step);
        const Cost before = patch.cost[beside];
        if (weight != 0 && cost < before) {
            patch.cost[beside] = cost;
            // It is in that bucket already, unless its old cost was there before the flood.
            if (mode_ == Mode::mend || (cost ^ before) >> cost_bits != 0) {
                push(beside, cost);
            }
        }
    }
}

/// Nodes on plain ground, which most are, take a path of their own: their steps all end in the next
/// two buckets.
int Flood::spread_level() {
    const Bucket& bucket = buckets_[level_ % ring];
    Bucket& near = buckets_[(level_ + 1) % ring];
    Bucket& far = buckets_[(level_ + 2) % ring];
    int* const near_first = room_for(near, 8 * bucket.count);
    int* const far_first = room_for(far, 4 * bucket.count);
    int* near_end = near_first;
    int* far_end = far_first;
    Cost* const costs = patch_->cost.data();
    const Soil* const soil = patch_->soil.data();
    const std::uint8_t* const links = patch_->links.data();
    const std::ptrdiff_t stride = patch_->stride;
    const Cost level = level_;
    const Soil plain = mode_ == Mode::inward ? 1 : 0;
    int settled = 0;
    for (const int at : std::span(bucket.nodes).first(bucket.count)) {
        const Cost cost = costs[at];
        if (cost >> cost_bits != level) {
            continue;
        }
        ++settled;
        if (soil[at] != plain) {
            uneven_.push_back(at);
            continue;
        }
        const unsigned open = links[at];
        const auto lower = [&](int step, Cost to, int*& end) {
            const std::ptrdiff_t beside = at + steps[step].y * stride + steps[step].x;
            const Cost before = costs[beside];
            if (to < before && (open >> step & 1U) != 0) {
                costs[beside] = to;
                *end = static_cast<int>(beside);
                end += static_cast<int>((to ^ before) >> cost_bits != 0);
            }
        };
        const Cost straight = cost + straight_cost;
        lower(0, straight, near_end);
        lower(2, straight, near_end);
        lower(4, straight, near_end);
        lower(6, straight, near_end);
        const Cost diagonal = cost + diagonal_cost;
        const bool is_far = diagonal >> cost_bits != level + 1;
        int* end = is_far ? far_end : near_end;
        lower(1, diagonal, end);
        lower(3, diagonal, end);
        lower(5, diagonal, end);
        lower(7, diagonal, end);
        far_end = is_far ? end : far_end;
        near_end = is_far ? near_end : end;
    }
    near.count += near_end - near_first;
    far.count += far_end - far_first;
    waiting_ += (near_end - near_first) + (far_end - far_first);
    for (const int at : uneven_) {
        spread(at);
    }
    uneven_.clear();
    return settled;
}

int Flood::run(int limit) {
    int settled = 0;
    for (; !done() && settled < limit; ++level_) {
        admit_seeds();
        Bucket& bucket = buckets_[level_ % ring];
        settled += bucket.count > 0 ? spread_level() : 0;
        retire(bucket);
        if (waiting_ == 0) {
            retire(buckets_[(level_ + 1) % ring]);
            retire(buckets_[(level_ + 2) % ring]);
        }
    }
    return settled;
}

Job build_patch(Patch& patch, Ground ground, CellRect area, std::span<const Cell> goals) {
    patch.reset(area);
    const int rows = 16;
    for (int y = area.y0; y < area.y1; y += rows) {
        const CellRect band = overlap(area, {area.x0, y, area.x1, y + rows});
        patch.grow(band.y1 + 2);
        patch.read(ground, band);
        co_yield area_of(band) / reads_per_cell;
    }
    Flood flood;
    flood.start(patch);
    seed_goals(flood, patch, goals);
    while (!flood.done()) {
        co_yield flood.run(slice_cells);
    }
}

Job copy_patch(Patch& patch, const Patch& original) {
    patch.reset(original.area);
    while (patch.cost.size() < original.cost.size()) {
        const auto first = static_cast<std::ptrdiff_t>(patch.cost.size());
        const auto count =
            std::min<std::ptrdiff_t>(std::ssize(original.cost) - first, 4 * slice_cells);
        const auto extend = [&](auto& to, const auto& from) {
            to.insert(to.end(), from.begin() + first, from.begin() + first + count);
        };
        extend(patch.soil, original.soil);
        extend(patch.links, original.links);
        extend(patch.cost, original.cost);
        co_yield count / (2 * reads_per_cell);
    }
}

Job repair_patch(Patch& patch, Ground ground, std::span<const CellRect> changes,
                 std::span<const Cell> goals) {
    std::vector<int> doubted;
    for (const CellRect change : changes) {
        const CellRect part = overlap(change, patch.area);
        if (!is_empty(part)) {
            patch.read(ground, part);
            for_each_cell(overlap(grown(part, 1), patch.area),
                          [&](Cell node) { doubted.push_back(patch.index(node)); });
            co_yield area_of(part);
        }
    }
    std::vector<int> unsettled = doubted;
    for (std::size_t done = 0; done < doubted.size();) {
        const std::size_t first = done;
        for (; done < std::min(doubted.size(), first + slice_cells); ++done) {
            if (const int at = doubted[done]; withdraw(patch, at, doubted)) {
                unsettled.push_back(at);
            }
        }
        co_yield static_cast<int>(done - first);
    }
    Flood flood;
    flood.start(patch, Flood::Mode::mend);
    seed_goals(flood, patch, goals);
    // All are measured before any is lowered, so that only the rim of the hole becomes seeds.
    std::vector<std::pair<int, Cost>> rim;
    for (std::size_t done = 0; done < unsettled.size();) {
        const std::size_t first = done;
        for (; done < std::min(unsettled.size(), first + slice_cells); ++done) {
            const int at = unsettled[done];
            if (const Cost least = least_through_neighbours(patch, at); least < patch.cost[at]) {
                rim.emplace_back(at, least);
            }
        }
        co_yield static_cast<int>(done - first);
    }
    for (const auto& [at, cost] : rim) {
        flood.seed(at, cost);
    }
    while (!flood.done()) {
        co_yield flood.run(slice_cells);
    }
}

}  // namespace muster::nav
