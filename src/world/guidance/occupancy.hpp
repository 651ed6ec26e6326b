// The ground that bodies take up, as one agent finds it. It reads the solver's own index, so it is
// never out of date, and is the same on every kind of level.
#pragma once

#include "crowd/crowd_step.hpp"

namespace muster {

class Occupancy {
public:
    Occupancy(const CrowdStep& step, std::size_t slot)
        : step_(step), b_(step.bodies), slot_(slot), walker_(b_.walker(slot)) {}

    [[nodiscard]] const Walls& walls() const { return step_.walls_of(slot_); }
    [[nodiscard]] Walker walker() const { return walker_; }
    [[nodiscard]] float headroom() const { return step_.headroom; }

    [[nodiscard]] bool collides(std::size_t other, Place at) const {
        return other != slot_ && b_.collide(other, slot_) &&
               (!step_.has_floors || step_.on_one_floor(at, b_.place(other)));
    }
    /// Whether a body stands, and would not make way.
    [[nodiscard]] bool is_rooted(std::size_t other) const {
        return b_.resists(other, slot_) && b_.is_still(other);
    }

    // Blockers are the rooted bodies that it collides with. Any thread may ask about them.

    [[nodiscard]] bool has_blockers() const {
        return std::ranges::any_of(step_.grid.standing_tiers(),
                                   [](const Tier& tier) { return tier.members > 0; });
    }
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
    template <class Visit>
    void for_each_standing(Vec2 point, float gap, Visit visit) const {
        for (const Tier& tier : step_.grid.standing_tiers()) {
            step_.grid.for_each_near(tier, point, gap, visit);
        }
    }
    [[nodiscard]] bool is_blocker(std::size_t other, Place at, Vec2 goal) const;

    const CrowdStep& step_;
    const Bodies& b_;
    std::size_t slot_;
    Walker walker_;
};

}  // namespace muster
