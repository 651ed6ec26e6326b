#include "tactics/line_of_fire.hpp"

#include <algorithm>

namespace muster::tactics {

LineOfFire::LineOfFire(const Place& from, const Engagement& now)
    : from_(from),
      direction_(unit(-now.offset(from), Vec2{1, 0})),
      range_(length(now.offset(from))),
      rise_(now.target.position.height - from.height),
      clearance_(now.settings.fire_clearance),
      body_height_(now.body_height()),
      cone_(direction_of(now.settings.fire_cone)) {}

bool LineOfFire::blocked_by(const Place& ally, float radius) const {
    const Vec2 offset = ally.ground - from_.ground;
    const float along = dot(offset, direction_);
    if (along <= 0) {
        return false;
    }
    const float nearest = std::min(along, range_);
    const bool in_capsule = length(offset - direction_ * nearest) < clearance_ + radius;
    const bool in_cone =
        along < range_ && std::abs(cross(direction_, offset)) * cone_.x < along * cone_.y;
    return (in_capsule || in_cone) &&
           std::abs(from_.height + rise_ * (nearest / std::max(range_, along)) - ally.height) <=
               body_height_;
}

bool has_clear_line(const Engagement& now, std::size_t shooter, const Place& from) {
    if (length(now.offset(from)) > now.settings.fire_range) {
        return false;
    }
    const LineOfFire line(from, now);
    const Vec2 half = now.offset(from) / 2;
    // This holds the capsule, and the cone out to the target.
    const Vec2 cone = direction_of(now.settings.fire_cone);
    const float width = std::min(2 * length(half) * cone.y / std::max(cone.x, 1e-3f), 1e6f);
    const float reach =
        length(Vec2{length(half), width}) + now.settings.fire_clearance + now.widest;
    bool is_blocked = false;
    now.for_soldiers_near(from.ground - half, reach, [&](std::size_t i) {
        is_blocked = is_blocked || (i != shooter && line.blocked_by(now.soldiers[i].position,
                                                                    now.soldiers[i].radius));
    });
    return !is_blocked && now.sees_target(from);
}

}  // namespace muster::tactics
