#include "tactics/line_of_fire.hpp"

#include <algorithm>

namespace muster::tactics {

LineOfFire::LineOfFire(const Place& from, const Engagement& now)
    : from_(from),
      direction_(unit(-now.offset(from), Vec2{1, 0})),
      range_(length(now.offset(from))),
      rise_(now.target.position.height - from.height),
      clearance_(now.settings.fire_clearance),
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
               body_height;
}

bool has_clear_line(const Engagement& now, std::size_t shooter, const Place& from) {
    if (length(now.offset(from)) > now.settings.fire_range) {
        return false;
    }
    const LineOfFire line(from, now);
    for (std::size_t i = 0; i < now.soldiers.size(); ++i) {
        if (i != shooter && line.blocked_by(now.soldiers[i].position, now.soldiers[i].radius)) {
            return false;
        }
    }
    return now.level.sees(from, now.target.position);
}

}  // namespace muster::tactics
