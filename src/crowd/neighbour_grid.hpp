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
    return std::min({wanted, 2 * sense_range * radius, 0.4f * sense_range + radius});
}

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

    [[nodiscard]] std::uint32_t column(float x) const {
        return static_cast<std::int32_t>(
            (std::clamp(x, bounds.min.x, bounds.max.x) - bounds.min.x) * per_metre.x);
    }
    [[nodiscard]] std::uint32_t row(float y) const {
        return static_cast<std::int32_t>(
            (std::clamp(y, bounds.min.y, bounds.max.y) - bounds.min.y) * per_metre.y);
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

    /// Calls `visit(begin, end)` for runs of slots that hold, among others, each body of the tier
    /// that was sorted within `range` of `point`. No slot comes twice.
    template <class Visit>
    [[gnu::always_inline]] void for_each_run(const Tier& tier, Vec2 point, float range,
                                             Visit visit) const {
        if (tier.members == 0 || point.x + range < tier.bounds.min.x ||
            point.x - range > tier.bounds.max.x || point.y + range < tier.bounds.min.y ||
            point.y - range > tier.bounds.max.y) {
            return;
        }
        const std::uint32_t columns = 1U << tier.column_bits;
        const std::uint32_t left = tier.column(point.x - range);
        const std::uint32_t begin = left & (columns - 1);
        const std::uint32_t end =
            begin + std::min(tier.column(point.x + range) - left + 1, columns);
        const std::uint32_t top = tier.row(point.y - range);
        const std::uint32_t rows =
            std::min(tier.row(point.y + range) - top + 1, 1U << tier.row_bits);
        for (std::uint32_t row = top; row < top + rows; ++row) {
            const std::uint32_t* starts = &cell_starts_[tier.row_start(row)];
            visit(starts[begin], starts[std::min(end, columns)]);
            if (end > columns) [[unlikely]] {
                visit(starts[0], starts[end - columns]);
            }
        }
    }

    /// Calls `visit(slot)` for, among others, each body of the tier whose edge is now within `gap`.
    template <class Visit>
    void for_each_near(const Tier& tier, Vec2 point, float gap, Visit visit) const {
        for_each_run(tier, point, gap + tier.max_radius + drift_,
                     [&](std::uint32_t begin, std::uint32_t end) {
                         for (std::uint32_t slot = begin; slot < end; ++slot) {
                             visit(slot);
                         }
                     });
    }

    void save(ByteWriter& out) const;
    void load(ByteReader& in, std::size_t body_count);

private:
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
