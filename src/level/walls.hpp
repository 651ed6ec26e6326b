// What a body has to keep out of, and the floors that it stands on.
#pragma once

#include <cstdint>
#include <vector>

#include "muster/level.hpp"

namespace muster {

/// The shape that a level is asked about.
struct Walker {
    float radius = 0;
    std::uint8_t movement_class = 0;
};

struct WallContact {
    Vec2 normal;    ///< Unit length, from the walker toward the wall.
    float gap = 0;  ///< Free distance along `normal`; negative when the walker is in the wall.
};

/// Any number of threads may ask at once, and nothing is allocated once warm.
class Walls {
public:
    virtual ~Walls() = default;

    [[nodiscard]] virtual const Level& level() const = 0;

    /// One floor is at least this far above another. It is 0 on a flat level, where `locate` and
    /// `advance` need not be called.
    [[nodiscard]] virtual float headroom() const { return 0; }
    /// The most that a floor rises for each metre, where it rises by more than the headroom.
    [[nodiscard]] virtual float steepest_slope() const { return 0; }
    /// `place` with the height and the hint of its floor. `ground` is kept, even off the level.
    [[nodiscard]] virtual Place locate(Place place) const { return place; }
    /// The same for `to`, which is one step away from the located place `from`.
    [[nodiscard]] virtual Place advance(Place /*from*/, Vec2 to) const { return to; }

    /// A quick lower bound on the gap to the nearest wall; at most 0 inside one.
    [[nodiscard]] virtual float wall_gap(Place at, Walker walker) const = 0;
    /// Appends the walls whose gap is under `range`. A move `d` of at most `range`, with
    /// `dot(d, normal) <= max(gap, 0)` for each, enters no wall and deepens no overlap. A straight
    /// wall is one contact, however many cells or edges make it, so that sliding along it is free.
    /// A walker whose centre is in a wall gets one contact, opposite to the shortest way out.
    virtual void walls_near(Place at, Walker walker, float range,
                            std::vector<WallContact>& out) const = 0;

    /// Whether the straight line is clear, and is the best way: it needs no route.
    [[nodiscard]] virtual bool is_direct(Place from, Place to, Walker walker) const = 0;

    /// What the straight line costs, in metres of plain ground; infinite if it cannot be walked.
    [[nodiscard]] virtual float line_cost(Place from, Place to, Walker walker) const = 0;
};

}  // namespace muster
