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

void Flood::start(Patch& patch, bool outward) {
    patch_ = &patch;
    outward_ = outward;
    sorted_ = false;
}

void Flood::seed(int at, Cost cost) {
    if (cost < patch_->cost[at] && patch_->soil[at] != 0) {
        patch_->cost[at] = cost;
        seeds_.emplace_back(cost, at);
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
        buckets_[level_ % ring].push_back(seeds_.back().second);
        ++waiting_;
    }
}

inline void Flood::lower(int at, Cost cost) {
    const Cost before = patch_->cost[at];
    if (cost < before) {
        patch_->cost[at] = cost;
        if ((cost ^ before) >> cost_bits != 0) {
            buckets_[(cost >> cost_bits) % ring].push_back(at);
            ++waiting_;
        }
    }
}

inline void Flood::spread(int at) {
    const Patch& patch = *patch_;
    const Cost cost = patch.cost[at];
    for (unsigned left = patch.links[at]; left != 0; left &= left - 1) {
        const int step = std::countr_zero(left);
        const int beside = at + patch.offsets[step];
        const unsigned weight = outward_ ? entry_weight(patch.soil[beside], step)
                                         : entry_weight(patch.soil[at], opposite(step));
        if (weight != 0) {
            lower(beside, cost + weight * plain_cost(step));
        }
    }
}

int Flood::run(int limit) {
    int settled = 0;
    for (; !done() && settled < limit; ++level_) {
        admit_seeds();
        std::vector<int>& bucket = buckets_[level_ % ring];
        for (const int at : bucket) {
            if (patch_->cost[at] >> cost_bits == level_) {
                spread(at);
                ++settled;
            }
        }
        waiting_ -= bucket.size();
        bucket.clear();
        // On plain ground three buckets are in use, and so the same three allocations go round.
        if (std::vector<int>& later = buckets_[(level_ + 3) % ring]; later.capacity() == 0) {
            later.swap(bucket);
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
    flood.start(patch);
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
