// Straight moves of discs among the walls of a grid. Lengths are in cells.
#pragma once

#include <optional>

#include "grid/terrain/walls.hpp"

namespace muster::grid {

/// Straight moves of a disc from one place. If it starts deep in a wall, it counts as a disc that
/// is small enough to touch that wall only.
class Sight {
public:
    Sight(const Ground& ground, Vec2 from, float radius);

    [[nodiscard]] const Ground& ground() const { return *ground_; }
    [[nodiscard]] Vec2 from() const { return from_; }
    /// The radius that has to stay clear.
    [[nodiscard]] float radius() const { return radius_; }
    [[nodiscard]] bool in_wall() const { return in_wall_; }
    [[nodiscard]] bool reaches(Vec2 to) const;

    /// Calls `visit(cell)` for the blocked cells that the move to `to` runs into, roughly in order,
    /// until it returns true, and tells if it did.
    template <class Visit>
    bool any_hit(Vec2 to, const Visit& visit) const {
        const Vec2 move = to - from_;
        return std::abs(move.x) >= std::abs(move.y) ? scan<false>(move, visit)
                                                    : scan<true>(move, visit);
    }

private:
    /// Each probe of a scan waits for the one before, and whole numbers make that wait short.
    using Fixed = std::int64_t;
    static Fixed fixed(float cells) { return static_cast<Fixed>(cells * 0x1p32f); }
    static int whole(Fixed cells) { return static_cast<int>(cells >> 32); }

    [[nodiscard]] bool runs_into(Cell cell, Vec2 move) const;

    /// Goes along the major axis a line of cells at a time, and leaps over even ground.
    template <bool steep, class Visit>
    bool scan(Vec2 move, const Visit& visit) const {
        const auto major = [](Vec2 v) { return steep ? v.y : v.x; };
        const auto minor = [](Vec2 v) { return steep ? v.x : v.y; };
        const auto cell = [](int along, int across) {
            return steep ? Cell{across, along} : Cell{along, across};
        };
        const float slope = minor(move) / major(move);
        if (!(std::abs(slope) <= 1)) {
            return false;
        }
        const int way = major(move) > 0 ? 1 : -1;
        const float overhang = radius_ * static_cast<float>(way);
        const int last = floor_cell(major(from_ + move) + overhang);
        int along = floor_cell(major(from_) - overhang);
        const Fixed rise = fixed(slope) * way;
        const Fixed half = fixed(radius_ * std::sqrt(1 + slope * slope) + 0.5f * std::abs(slope));
        const int needed = whole(half) + 1;
        Fixed middle =
            fixed(minor(from_)) + fixed((static_cast<float>(along) + 0.5f - major(from_)) * slope);
        for (int lines = 1; (last - along) * way >= 0;
             along += lines * way, middle += lines * rise) {
            const Probe probe = ground_->grid().probe(cell(along, whole(middle)));
            if (probe.even >= needed && !ground_->blocks(probe.packed_cell)) {
                lines = probe.even - needed + 1;
                continue;
            }
            lines = 1;
            for (int across = whole(middle - half); across <= whole(middle + half); ++across) {
                const Cell here = cell(along, across);
                const Probe there = ground_->grid().probe(here);
                if (!ground_->blocks(there.packed_cell)) {
                    across += there.even;
                } else if (runs_into(here, move) && visit(here)) {
                    return true;
                }
            }
        }
        return false;
    }

    const Ground* ground_;
    Vec2 from_;
    float radius_ = 0;
    bool in_wall_;
    /// What stopped the last move, which is likely to stop the next.
    mutable std::optional<Cell> blocker_;
};

/// See Level::sweep. `direction` has unit length.
std::optional<WallHit> sweep(const Ground& ground, Vec2 from, Vec2 direction, float distance,
                             float radius);

/// Whether the straight line is clear, and lies on the cheapest ground that there is.
bool is_direct(const Ground& ground, Vec2 from, Vec2 to, float radius);

}  // namespace muster::grid
