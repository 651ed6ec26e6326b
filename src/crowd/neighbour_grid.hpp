// Sorts bodies by grid cell, so that those near a point are a few contiguous runs of slots.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "crowd/bodies.hpp"

namespace muster {

/// The gap at which an agent notices others. A fast one looks farther, and a giant no farther than
/// it has to.
inline float sense_gap(float radius, float max_speed, float sense_range) {
    const float wanted = std::max(sense_range * radius, 0.07f * sense_range * max_speed);
    return std::min(std::min(wanted, 2 * sense_range * radius), 0.4f * sense_range + radius);
}

/// A block of one tier's cells, before they wrap round.
struct Window {
    std::int32_t left;
    std::int32_t columns;
    std::int32_t top;
    std::int32_t rows;
};

/// The slots from `from` up to `to`, among which the agent in `slot` has to look.
struct Run {
    std::uint32_t slot;
    std::uint32_t from;
    std::uint32_t to;
};

/// A grid for the bodies of one size, so that a giant does not widen everyone's search. Rows and
/// columns wrap round, which keeps the table small on a large, empty map.
struct Tier {
    Box2 bounds;     ///< Of the centres, when they were sorted.
    Vec2 per_metre;  ///< Columns and rows.
    float max_radius = 0;
    float max_speed = 0;
    std::uint32_t column_bits = 0;
    std::uint32_t row_bits = 0;
    std::uint32_t first_cell = 0;
    std::uint32_t members = 0;

    [[nodiscard]] std::int32_t column(float x) const {
        const float inside = std::min(std::max(x, bounds.min.x), bounds.max.x);
        return static_cast<std::int32_t>((inside - bounds.min.x) * per_metre.x);
    }
    [[nodiscard]] std::int32_t row(float y) const {
        const float inside = std::min(std::max(y, bounds.min.y), bounds.max.y);
        return static_cast<std::int32_t>((inside - bounds.min.y) * per_metre.y);
    }
    /// The cells within `range` of `point`, each once. It has no branch, so that loops vectorise.
    [[nodiscard]] Window window(Vec2 point, float range) const {
        const Vec2 low{point.x - range, point.y - range};
        const Vec2 high{point.x + range, point.y + range};
        const float outside = std::max(std::max(bounds.min.x - high.x, low.x - bounds.max.x),
                                       std::max(bounds.min.y - high.y, low.y - bounds.max.y));
        const std::int32_t most_rows = members == 0 ? 0 : 1 << row_bits;
        const std::int32_t left = column(low.x);
        const std::int32_t top = row(low.y);
        return {left, std::min(column(high.x) - left + 1, 1 << column_bits), top,
                std::min(row(high.y) - top + 1, outside > 0 ? 0 : most_rows)};
    }
    [[nodiscard]] std::uint32_t row_start(std::uint32_t row) const {
        return first_cell + ((row & ((1U << row_bits) - 1)) << column_bits);
    }
};

/// Bodies are sorted only now and then. In between they drift from their cells, by at most `drift`.
class NeighbourGrid {
public:
    static constexpr std::size_t tier_count = 4;
    static constexpr std::size_t fixed_tier = 3;  ///< Those that never make way, of any size.

    /// Call when a body is added, removed, made faster or moved by other means than its velocity.
    void invalidate() { stale_ = true; }
    void add_drift(float metres) { drift_ += metres; }
    [[nodiscard]] bool needs_sort() const { return stale_ || drift_ > allowed_drift_; }
    /// Sorts the bodies, and drops the removed ones.
    void sort(Bodies& bodies, float sense_range, Jobs& jobs);

    [[nodiscard]] const std::array<Tier, tier_count>& tiers() const { return tiers_; }
    /// The tiers up to the last that has members.
    [[nodiscard]] std::span<const Tier> used_tiers() const {
        return std::span(tiers_).first(used_tiers_);
    }
    [[nodiscard]] float drift() const { return drift_; }
    [[nodiscard]] float max_speed() const;

    /// For each slot `begin + k` in turn, lists runs that hold, among others, each body whose edge
    /// was within `reach[k]` of its centre when they were sorted. A reach of 0 lists none. Returns
    /// how many runs there are; `runs` grows to hold them.
    std::size_t list_runs(const Bodies& bodies, std::size_t begin, std::span<const float> reach,
                          std::vector<Run>& runs) const;

    /// Calls `visit(slot)` for, among others, each body of the tier whose edge is now within `gap`.
    template <class Visit>
    void for_each_near(const Tier& tier, Vec2 point, float gap, Visit visit) const {
        for_each_run(tier, tier.window(point, gap + tier.max_radius + drift_),
                     [&](std::uint32_t begin, std::uint32_t end) {
                         for (std::uint32_t slot = begin; slot < end; ++slot) {
                             visit(slot);
                         }
                     });
    }

    void save(ByteWriter& out) const;
    void load(ByteReader& in, std::size_t body_count);

private:
    /// Calls `visit(begin, end)` for the slots in each row of the window.
    template <class Visit>
    [[gnu::always_inline]] void for_each_run(const Tier& tier, Window window, Visit visit) const {
        const std::int32_t columns = 1 << tier.column_bits;
        const std::int32_t begin = window.left & (columns - 1);
        const std::int32_t end = begin + window.columns;
        for (std::int32_t row = window.top; row < window.top + window.rows; ++row) {
            const std::uint32_t* starts = &cell_starts_[tier.row_start(row)];
            visit(starts[begin], starts[std::min(end, columns)]);
            if (end > columns) [[unlikely]] {
                visit(starts[0], starts[end - columns]);
            }
        }
    }

    void count_used_tiers();
    float measure(const Bodies& bodies);
    std::uint32_t lay_out(float reach);

    std::array<Tier, tier_count> tiers_{};
    std::vector<std::uint32_t> cell_starts_;  ///< The first slot of each cell, then the slot count.
    std::size_t used_tiers_ = 0;
    bool stale_ = true;
    float drift_ = 0;
    float allowed_drift_ = 0;

    // Scratch for sorting.
    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> order_;
};

}  // namespace muster
