// Discs against the walls of a grid. Lengths are in cells.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "nav/ground.hpp"
#include "nav/navigator.hpp"

namespace muster::nav {

inline constexpr float endless = std::numeric_limits<float>::infinity();

/// How far a disc may sink into a wall and only touch it. It allows for rounding at `point`.
inline float skin_at(Vec2 point) {
    return 5e-4f + 3e-7f * (std::abs(point.x) + std::abs(point.y));
}

/// The distance to the nearest wall, or `range` if that is less.
float clearance(const Ground& ground, Vec2 point, float range);
/// A lower bound on it from one probe.
float quick_clearance(const Ground& ground, Vec2 point);
/// See Navigator::walls_near.
void wall_contacts(const Ground& ground, Vec2 point, float radius, float range,
                   std::vector<WallContact>& out);
/// See Level::sweep. `direction` has unit length.
std::optional<WallHit> sweep(const Ground& ground, Vec2 from, Vec2 direction, float distance,
                             float radius);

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
            if (probe.even >= needed && !ground_->blocks(probe.soil)) {
                lines = probe.even - needed + 1;
                continue;
            }
            lines = 1;
            for (int across = whole(middle - half); across <= whole(middle + half); ++across) {
                const Cell here = cell(along, across);
                const Probe there = ground_->grid().probe(here);
                if (!ground_->blocks(there.soil)) {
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

/// The cost of the ground under a straight line that crosses no wall; `endless` against a one-way
/// cell.
/// It is `endless` too if any of that ground costs more than `ceiling` a cell.
float line_cost(const Ground& ground, Vec2 from, Vec2 to, unsigned ceiling = 255);
/// The same for a line that is walked whatever it costs: against a one-way cell, its length.
inline float walked_cost(const Ground& ground, Vec2 from, Vec2 to) {
    const float cost = line_cost(ground, from, to);
    return cost < endless ? cost : length(to - from);
}
/// What the cell under a point costs.
inline unsigned weight_at(const Ground& ground, Vec2 point) {
    return ground.priced(ground.grid().probe(cell_under(point)).soil) & 0xffU;
}

/// Whether the straight line is clear, and lies on the cheapest ground that there is.
bool is_direct(const Ground& ground, Vec2 from, Vec2 to, float radius);

}  // namespace muster::nav
