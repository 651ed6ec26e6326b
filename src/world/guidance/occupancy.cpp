#include "world/guidance/occupancy.hpp"

#include <algorithm>

#include "crowd/rank.hpp"

namespace muster {

bool Occupancy::is_blocker(std::size_t other, Place at, Vec2 goal) const {
    return is_rooted(other) && collides(other, at) &&
           length(b_.position(other) - goal) >= b_.radius[other] + walker_.radius;
}

bool Occupancy::is_blocked(Place from, Place to, Vec2 goal, float size) const {
    if (!has_blockers()) {
        return false;
    }
    constexpr float piece_in_radii = 12;
    const Vec2 line = to.ground - from.ground;
    const float whole = length(line);
    const Vec2 heading = unit(line);
    const float piece = std::min(whole, piece_in_radii * walker_.radius);
    bool blocked = false;
    for (float done = 0; done < whole && !blocked; done += piece) {
        const float middle = done + piece / 2;
        const Place centre{from.ground + heading * middle,
                           from.height + (to.height - from.height) * (middle / whole)};
        for_each_standing(centre.ground, piece / 2 + walker_.radius, [&](auto j) {
            const Vec2 offset = b_.position(j) - from.ground;
            const float along = dot(offset, heading);
            const Vec2 miss = offset - heading * std::min(along, whole);
            const float room = b_.radius[j] + walker_.radius * size;
            blocked = blocked ||
                      (along > 0 && dot(miss, miss) < room * room && is_blocker(j, centre, goal));
        });
    }
    return blocked;
}

void Occupancy::blockers_near(Place at, float range, Vec2 goal,
                              std::vector<WallContact>& out) const {
    for_each_standing(at.ground, walker_.radius + range, [&](std::uint32_t j) {
        const Vec2 offset = b_.position(j) - at.ground;
        const float gap = length(offset) - b_.radius[j] - walker_.radius;
        if (gap < range && is_blocker(j, at, goal)) {
            out.push_back({unit(offset, {1, 0}), gap});
        }
    });
}

bool Occupancy::is_jammed(Place at, float gap_in_radii) const {
    return any_body(at, gap_in_radii * walker_.radius, [&](std::uint32_t other) {
        return b_.max_speed[other] > 0 && !is_rooted(other) &&
               (b_.standing[other] <= rank::returning || b_.stream[other] != b_.stream[slot_] ||
                dot(b_.velocity(other), b_.intent(other)) < 0.5f * b_.max_speed[other]);
    });
}

bool Occupancy::is_narrow(Place at, std::vector<WallContact>& scratch) const {
    const float width = 2 * walker_.radius;
    scratch.clear();
    walls().walls_near(at, walker_, width, scratch);
    return std::ranges::any_of(scratch, [&](const WallContact& one) {
        return std::ranges::any_of(scratch, [&](const WallContact& other) {
            return dot(one.normal, other.normal) < -0.5f && one.gap + other.gap < width;
        });
    });
}

}  // namespace muster
