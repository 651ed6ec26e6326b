// Whether a shot at the target would hit a wall or an ally.
#pragma once

#include <cstddef>

#include "tactics/engagement.hpp"

namespace muster::tactics {

/// The capsule and the cone along one shot.
class LineOfFire {
public:
    LineOfFire(const Place& from, const Engagement& now);

    [[nodiscard]] bool blocked_by(const Place& ally, float radius) const;

private:
    Place from_;
    Vec2 direction_;
    float range_;
    float rise_;
    float clearance_;
    float body_height_;
    Vec2 cone_;  ///< The (cos, sin) of its half angle.
};

/// Whether soldier `shooter`, if it stood at `from`, would have the target in range and clear.
bool has_clear_line(const Engagement& now, std::size_t shooter, const Place& from);

}  // namespace muster::tactics
