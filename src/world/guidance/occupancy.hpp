// The ground that bodies take up, as one agent finds it. It reads the solver's own index, so it is
// never out of date, and is the same on every kind of level.
#pragma once

#include "crowd/crowd_step.hpp"

namespace muster {

class Occupancy {
public:
    Occupancy(const CrowdStep& step, std::size_t slot)
        : step_(step), b_(step.bodies), slot_(slot), walker_(b_.walker(slot)) {}

    [[nodiscard]] const Navigator& navigator() const { return step_.navigator; }
    [[nodiscard]] Walker walker() const { return walker_; }
    [[nodiscard]] float headroom() const { return step_.headroom; }

    // Blockers are the bodies that stand and cannot be moved. Any thread may ask about them.

    [[nodiscard]] bool has_blockers() const { return blockers().members > 0; }
    /// Whether one bars a straight walk. Walking away from one is always allowed, and one that
    /// covers `goal` does not count: it can only be walked up to. `size` is a share of its radius.
    [[nodiscard]] bool is_blocked(Place from, Place to, Vec2 goal, float size = 1) const;
    /// Appends those whose gap is under `range`, as if they were walls.
    void blockers_near(Place at, float range, Vec2 goal, std::vector<WallContact>& out) const;

    /// Whether `counts(slot)` for a body that the agent would have less than `gap` to, at a place.
    template <class Counts>
    [[nodiscard]] bool any_body(Place at, float gap, Counts counts) const {
        return step_.grid.any_near(b_, at.ground, walker_.radius + gap, [&](std::uint32_t other) {
            return collides(other, at) && counts(other);
        });
    }

    /// Whether others would hold the agent up at a place: those at rest, those who are held up
    /// themselves, and those who are bound elsewhere. Only the serial stage may ask.
    [[nodiscard]] bool is_jammed(Place at, float gap_in_radii) const;

    /// Whether walls leave no room for two to pass.
    [[nodiscard]] bool is_narrow(Place at, std::vector<WallContact>& scratch) const;

private:
    [[nodiscard]] const Tier& blockers() const {
        return step_.grid.tiers()[NeighbourGrid::fixed_tier];
    }
    [[nodiscard]] bool collides(std::size_t other, Place at) const {
        return other != slot_ && (b_.layers[other] & b_.layers[slot_]) != 0 &&
               (!step_.has_floors || step_.on_one_floor(at, b_.place(other)));
    }
    [[nodiscard]] bool is_blocker(std::size_t other, Place at, Vec2 goal) const;

    const CrowdStep& step_;
    const Bodies& b_;
    std::size_t slot_;
    Walker walker_;
};

}  // namespace muster
