#include "crowd/displace.hpp"

#include <algorithm>
#include <cmath>

namespace muster {

void Displacer::move(const CrowdStep& step, std::size_t slot, Vec2 offset) {
    // A stride of any length is safe, but a long one is stopped by what it would only pass.
    constexpr float most_strides = 64;
    Bodies& b = step.bodies;
    const float strides =
        std::clamp(std::ceil(length(offset) / b.radius[slot]), 1.0f, most_strides);
    const float stride = length(offset) / strides;
    for (int done = 0; done < static_cast<int>(strides); ++done) {
        list_contacts(step, slot, stride + 2 * step.skin);
        const Vec2 velocity = constrain(step, slot, offset / (strides * step.dt), stride / step.dt,
                                        contacts_, limits_);
        const Place from = b.place(slot);
        const Vec2 to = from.ground + velocity * step.dt;
        if (to == from.ground) {
            return;
        }
        b.set_place(
            slot, step.has_floors ? step.walls_of(slot).advance(from, to) : Place(to, from.height));
        b.wall_gap[slot] -= std::abs(to.x - from.ground.x) + std::abs(to.y - from.ground.y);
    }
}

void Displacer::list_contacts(const CrowdStep& step, std::size_t slot, float range) {
    const Bodies& b = step.bodies;
    const Place at = b.place(slot);
    contacts_.clear();
    step.grid.for_each_near(at.ground, b.radius[slot] + range, [&](std::uint32_t other) {
        const Vec2 offset = b.position(other) - at.ground;
        const float gap = length(offset) - b.radius[slot] - b.radius[other];
        if (gap < range && other != slot && b.collide(slot, other) &&
            step.on_one_floor(at, b.place(other))) {
            contacts_.push_back({unit(offset), gap, std::max(0.0f, gap - step.skin),
                                 static_cast<std::int32_t>(other)});
        }
    });
    walls_.clear();
    if (b.wall_gap[slot] < range) {
        step.walls_of(slot).walls_near(at, b.walker(slot), range, walls_);
    }
    for (const WallContact& wall : walls_) {
        contacts_.push_back({wall.normal, wall.gap});
    }
}

}  // namespace muster
